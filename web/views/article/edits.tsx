// Recent edits with their risk, how the model did on this article's past, and who reverted whom.

import { useState } from "preact/hooks";

import { Picture, type RevertNetwork, type RevisionReport, type TrackRecord } from "#wasm";

import { askWiki } from "../../io/network.ts";
import type { Session } from "../../state/session.ts";
import type { Version } from "../../state/version.ts";
import { WikiSession } from "../../state/wiki-session.ts";
import { chance, date, number, share } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { Chart } from "../charts/canvas.tsx";
import { useAsync } from "../hooks.ts";
import { Awaited, Disclosure, Growing, Table } from "../parts.tsx";
import { Diff, EditLinks, EditSummary } from "./edit.tsx";

const MOST_EDITORS = 20;

interface Props {
  session: Session;
  version: Version;
}

function WikiRecord({ wiki, author }: { wiki: string; author: string }) {
  const record = useAsync((signal) => askWiki(wiki, { kind: "author_record", value: author }, signal), [wiki, author]);
  return (
    <Awaited outcome={record}>
      {({ edit_count, registered, sampled, reverted, pages }) => (
        <p>
          {sampled === 0 ? t("record.unknown") : t("record.wiki", { count: sampled, pages, reverted })}{" "}
          {edit_count !== null && edit_count > sampled && t("record.editCount", { count: edit_count })}{" "}
          {registered !== null && !isNaN(Date.parse(registered)) && t("record.registered", { date: date(registered) })}
        </p>
      )}
    </Awaited>
  );
}

function AuthorRecord({ session, version, author }: Props & { author: string }) {
  const here = useAsync(() => version.ask((article) => article.author(author)), [version, author]);
  const { wiki } = version.report;
  return (
    <div class="notice neutral stack tight">
      <h3>{t("record.title")}</h3>
      <Awaited outcome={here}>
        {(record) =>
          record && (
            <p>{t("record.here", { count: record.edits, undone: number(record.undone), words: record.words })}</p>
          )
        }
      </Awaited>
      {session instanceof WikiSession && wiki !== null && <WikiRecord wiki={wiki} author={author} />}
    </div>
  );
}

function EditRow({ session, version, edit }: Props & { edit: RevisionReport }) {
  const { unreviewed } = version.report.verdict;
  const isUnreviewed = unreviewed.includes(edit.id);
  const [isOpen, setOpen] = useState(unreviewed.slice(-3).includes(edit.id));
  return (
    <li class="stack tight">
      <EditSummary wiki={version.report.wiki} edit={edit} isUnreviewed={isUnreviewed} />
      <p class="row links">
        <button class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {t(isOpen ? "diff.hide" : "diff.show")}
        </button>
        <EditLinks session={session} version={version} edit={edit} />
      </p>
      {isOpen && <Diff session={session} revision={edit.id} />}
      {isOpen && isUnreviewed && edit.author && (
        <AuthorRecord session={session} version={version} author={edit.author} />
      )}
    </li>
  );
}

function Record({ record }: { record: TrackRecord }) {
  const { edits, reverted, flagged, flagged_and_reverted: caught, auc, calibration } = record;
  return (
    <>
      <p>{t("track.reverted", { count: edits, reverted })}</p>
      <p>{flagged === 0 ? t("track.noneFlagged") : t("track.flagged", { count: flagged, caught })}</p>
      <p>{auc === null ? t("track.tooFew") : t("track.auc", { auc: share(auc) })}</p>
      <Disclosure label={t("track.calibration")}>
        <Table
          label={t("track.calibration")}
          columns={[t("track.predicted"), t("track.edits"), t("track.observed")]}
          rows={calibration.map((bin) => [chance(bin.predicted), number(bin.cases), share(bin.observed)])}
        />
      </Disclosure>
    </>
  );
}

function Network({ network }: { network: RevertNetwork }) {
  const { nodes, edges, omitted } = network;
  if (edges.length === 0) return <p>{t("network.none")}</p>;
  const name = (node: number) => <bdi>{nodes[node]?.author}</bdi>;
  return (
    <>
      <Chart
        label={t("network.title")}
        height={Math.max(120, 16 * nodes.length)}
        draw={(surface) => Picture.revertNetwork(network, surface)}
      />
      <p class="muted">
        {t("network.key")} {omitted > 0 && t("network.omitted", { count: omitted })}
      </p>
      <Disclosure label={t("chart.table")}>
        <Table
          label={t("network.title")}
          columns={[t("network.from"), t("network.to"), t("network.count")]}
          rows={edges.map(({ from, to, count }) => [name(from), name(to), number(count)])}
        />
      </Disclosure>
    </>
  );
}

export function Edits({ session, version }: Props) {
  const record = useAsync(() => version.ask((article) => article.trackRecord()), [version]);
  const network = useAsync(() => version.ask((article) => article.revertNetwork(MOST_EDITORS)), [version]);
  const { timeline } = version;
  return (
    <div class="stack wide">
      <section class="card stack" id="edits">
        <h2>{t("edits.title")}</h2>
        <p class="muted">{t("edits.help")}</p>
        <Growing total={timeline.length} step={10}>
          {(count) => (
            <ol class="plain-list">
              {Array.from({ length: count }, (_, back) => timeline.at(timeline.length - 1 - back)).map((edit) => (
                <EditRow key={edit.id} session={session} version={version} edit={edit} />
              ))}
            </ol>
          )}
        </Growing>
      </section>
      <div class="columns">
        <section class="card stack" id="track-record">
          <h2>{t("track.title")}</h2>
          <Awaited outcome={record}>{(found) => <Record record={found} />}</Awaited>
        </section>
        <section class="card stack" id="network">
          <h2>{t("network.title")}</h2>
          <Awaited outcome={network}>{(found) => <Network network={found} />}</Awaited>
        </section>
      </div>
    </div>
  );
}
