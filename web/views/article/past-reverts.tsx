// The article's past reverts: how well risk foretold them, and who reverted whom.

import { Picture, type RevertNetwork, type TrackRecord } from "#wasm";

import type { Version } from "../../state/version.ts";
import { chance, number, share } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { Chart } from "../charts/canvas.tsx";
import { useAsync } from "../hooks.ts";
import { Awaited, Disclosure, Table } from "../parts.tsx";

const MOST_EDITORS = 20;

function TrackFigures({ record }: { record: TrackRecord }) {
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

export function PastReverts({ version }: { version: Version }) {
  const record = useAsync(() => version.ask((article) => article.trackRecord()), [version]);
  const network = useAsync(() => version.ask((article) => article.revertNetwork(MOST_EDITORS)), [version]);
  return (
    <div class="columns">
      <section class="card stack" id="track-record">
        <h2>{t("track.title")}</h2>
        <Awaited outcome={record}>{(found) => <TrackFigures record={found} />}</Awaited>
      </section>
      <section class="card stack" id="network">
        <h2>{t("network.title")}</h2>
        <Awaited outcome={network}>{(found) => <Network network={found} />}</Awaited>
      </section>
    </div>
  );
}
