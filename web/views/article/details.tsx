// Everything that is one step down from the verdict and the curve.

import { isWikimedia, type Report } from "#wasm";

import { FileSession } from "../../state/file-session.ts";
import { changed, href, route } from "../../state/route.ts";
import type { Session } from "../../state/session.ts";
import type { Version } from "../../state/version.ts";
import { WikiSession } from "../../state/wiki-session.ts";
import { rich, t } from "../../strings/index.ts";
import { hostOf, Outside, WikiLink } from "../parts.tsx";
import { Contributors } from "./contributors.tsx";
import { Edits } from "./edits.tsx";
import { Links } from "./links.tsx";
import { Models } from "./models.tsx";
import { Reader } from "./reader.tsx";

const TABS = ["text", "edits", "contributors", "links", "models"] as const;
const LICENCE = "https://creativecommons.org/licenses/by-sa/4.0/";

function Credit({ report: { wiki, title } }: { report: Report }) {
  if (wiki === null) return <>{t("credit.unknown")}</>;
  const values = {
    article: (
      <WikiLink wiki={wiki} to={{ kind: "article", title }} needed>
        <bdi>{title}</bdi>
      </WikiLink>
    ),
    contributors: (
      <WikiLink wiki={wiki} to={{ kind: "history", title }} needed>
        {t("credit.contributors")}
      </WikiLink>
    ),
    site: hostOf(wiki).endsWith(".wikipedia.org") ? t("credit.wikipedia") : hostOf(wiki),
    licence: <Outside href={LICENCE}>CC BY-SA 4.0</Outside>,
  };
  return <>{rich(isWikimedia(wiki) ? "credit.wikimedia" : "credit.other", values)}</>;
}

export function Details({ session, version }: { session: Session; version: Version }) {
  const { wiki, title } = version.report;
  const tabs = TABS.filter((tab) => tab !== "links" || session instanceof WikiSession);
  const current = tabs.find((tab) => tab === route.value.tab) ?? "text";
  const isExample = session instanceof FileSession && session.isExample;
  return (
    <>
      <nav class="tabs" id="tabs" aria-label={t("tab.label")}>
        {tabs.map((tab) => (
          <a href={href(changed({ tab }))} aria-current={tab === current && "page"}>
            {t(`tab.${tab}`)}
          </a>
        ))}
      </nav>
      <div class="panel">
        {current === "text" && <Reader session={session} version={version} />}
        {current === "edits" && <Edits session={session} version={version} />}
        {current === "contributors" && <Contributors session={session} version={version} />}
        {current === "links" && wiki !== null && <Links wiki={wiki} title={title} />}
        {current === "models" && <Models version={version} />}
      </div>
      <p class="muted" id="credit">
        {isExample ? t("credit.example") : <Credit report={version.report} />}
      </p>
    </>
  );
}
