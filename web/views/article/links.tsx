// The article's place in the link graph. It takes up to 36 requests, so it is fetched only when its tab is opened.

import type { Count, Neighbour } from "#wasm";

import { askWiki } from "../../io/network.ts";
import { href } from "../../state/route.ts";
import { number, share } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { useAsync } from "../hooks.ts";
import { Awaited, Table } from "../parts.tsx";

const counted = ({ count, or_more }: Count) => (or_more ? t("links.orMore", { count }) : number(count));

function Neighbours({ wiki, label, sample }: { wiki: string; label: string; sample: Neighbour[] }) {
  if (sample.length === 0) return null;
  const row = ({ title, edits, sampled, reverted }: Neighbour) => [
    <a href={href({ wiki, title })} dir="auto">
      {title}
    </a>,
    counted(edits),
    t("links.revertedOf", { reverted, sampled }),
  ];
  return <Table label={label} columns={[label, t("links.edits"), t("links.reverted")]} rows={sample.map(row)} />;
}

export function Links({ wiki, title }: { wiki: string; title: string }) {
  const place = useAsync((signal) => askWiki(wiki, { kind: "link_place", value: title }, signal), [wiki, title]);
  return (
    <section class="card stack" id="links">
      <h2>{t("links.title")}</h2>
      <p class="muted">{t("links.help")}</p>
      <Awaited outcome={place}>
        {({ in_links, out_links, in_ratio, linking, linked }) => (
          <>
            <dl class="figures">
              <dt>{t("links.in")}</dt>
              <dd>{counted(in_links)}</dd>
              <dt>{t("links.out")}</dt>
              <dd>{counted(out_links)}</dd>
              <dt>{t("links.ratio")}</dt>
              <dd>{in_ratio === null ? "–" : share(in_ratio)}</dd>
            </dl>
            <Neighbours wiki={wiki} label={t("links.linking")} sample={linking} />
            <Neighbours wiki={wiki} label={t("links.linked")} sample={linked} />
          </>
        )}
      </Awaited>
    </section>
  );
}
