// Trust over time, to explore by pointer or keyboard, or to read as a table.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { type Along, Curves, type Labels, type RevisionReport, type Timeline, type View } from "#wasm";

import { changed, go, revisionIn, route } from "../../state/route.ts";
import { chance, dateTime, list, range } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { authorName } from "../../strings/wording.ts";
import { editSize } from "../article/edit.tsx";
import { Choice, Growing, IconButton, Table } from "../parts.tsx";
import { useCanvas } from "./canvas.tsx";
import { slideTo, type Zoom, zoomBy } from "./zoom.ts";

const HEIGHT = 300;
/** A press that moves fewer pixels than this is a click. */
const LEAST_DRAG = 6;

export interface Series {
  name: string;
  timeline: Timeline;
}

export interface Plot {
  curves: Curves;
  series: [Series, ...Series[]];
  labels: Labels;
}

/** The curves of those series that are ready. */
export function usePlot(first: Series | undefined, others: (Series | undefined)[]): Plot | undefined {
  return useMemo(
    () => {
      if (!first) return undefined;
      const series: Plot["series"] = [first, ...others.filter((other) => other !== undefined)];
      const curves = new Curves(first.timeline);
      for (const { timeline } of series.slice(1)) curves.add(timeline);
      const labels = {
        curves: series.map(({ name }) => name),
        interval: t("curve.interval"),
        reverted: t("curve.reverted"),
        estimated: t("curve.estimated"),
        major: t("curve.major"),
        revert: t("curve.revert"),
      };
      return { curves, series, labels };
    },
    [first, ...others].map((series) => series?.timeline),
  );
}

export const axisInRoute = (): Along => (route.value.axis === "revision" ? "revision" : "date");

const marks = (edit: RevisionReport) =>
  (["major", "revert", "reverted", "estimated"] as const).filter((mark) => edit[mark]).map((mark) => t(`edit.${mark}`));

const describe = (edit: RevisionReport) => [
  t("curve.point", { trust: chance(edit.trust.mean), range: range(edit.trust) }),
  dateTime(edit.timestamp),
  authorName(edit.author),
  list([editSize(edit), ...marks(edit)]),
];

function CurveTable({ name, timeline }: Series) {
  const row = (back: number) => {
    const edit = timeline.at(timeline.length - 1 - back);
    const when = dateTime(edit.timestamp);
    return [when, <bdi>{authorName(edit.author)}</bdi>, chance(edit.trust.mean), range(edit.trust), list(marks(edit))];
  };
  const columns = (["date", "author", "trust", "interval", "marks"] as const).map((column) => t(`curve.${column}`));
  return (
    <Growing total={timeline.length} step={25}>
      {(count) => (
        <>
          <h3 dir="auto">{name}</h3>
          <Table label={name} columns={columns} rows={Array.from({ length: count }, (_, back) => row(back))} />
        </>
      )}
    </Growing>
  );
}

export function TrustCurves({ plot, label, children }: { plot: Plot; label: string; children?: ComponentChildren }) {
  const { curves, labels, series } = plot;
  const { timeline } = series[0];
  const along = axisInRoute();
  const [zoomed, setZoomed] = useState<{ along: Along; zoom?: Zoom }>();
  const [brush, setBrush] = useState<Zoom>();
  const [pointed, setPointed] = useState<number>();
  const [hasTable, setTable] = useState(false);
  const pressedAt = useRef<number>(undefined);

  const last = timeline.length - 1;
  const zoom = zoomed?.along === along ? zoomed.zoom : undefined;
  const setZoom = (zoom: Zoom | undefined) => setZoomed({ along, zoom });
  const selected = timeline.position(revisionIn(route.value) ?? 0);
  const hover = pointed === undefined ? undefined : Math.min(pointed, last);
  const cursor = hover ?? selected ?? last;
  const view: View = { along, labels, zoom, brush, hover, selected };
  const { canvas, surface } = useCanvas(HEIGHT, (surface) => curves.picture(view, surface));
  const extent = [...curves.extent(view)] as Zoom;
  const spotOf = (position: number) => curves.spot(view, surface, position);
  const valueAt = (x: number) => curves.valueAt(view, surface, x);
  const hit = ({ offsetX, offsetY }: MouseEvent) => curves.hit(view, surface, offsetX, offsetY)?.position;
  // A deeper fetch puts older revisions before these, so a range of positions would then mean another stretch.
  useEffect(() => {
    if (along === "revision") setZoom(undefined);
  }, [last]);

  function zoomAtCursor(factor: number) {
    const [from, to] = zoom ?? extent;
    setZoom(zoomBy(factor, Math.min(Math.max(spotOf(cursor)?.value ?? to, from), to), [from, to], extent));
  }

  function open(position: number | undefined) {
    if (position !== undefined) go(changed({ oldid: String(timeline.at(position).id) }));
  }

  function onKeyDown(event: KeyboardEvent) {
    const leap = Math.ceil(timeline.length / 20);
    const move = (to: number) => () => {
      const position = Math.min(Math.max(to, 0), last);
      setPointed(position);
      if (zoom) setZoom(slideTo(spotOf(position)?.value ?? 0, zoom, extent));
    };
    const action = {
      ArrowLeft: move(cursor - 1),
      ArrowDown: move(cursor - 1),
      ArrowRight: move(cursor + 1),
      ArrowUp: move(cursor + 1),
      PageDown: move(cursor - leap),
      PageUp: move(cursor + leap),
      Home: move(0),
      End: move(last),
      Enter: () => open(cursor),
      "+": () => zoomAtCursor(2),
      "=": () => zoomAtCursor(2),
      "-": () => zoomAtCursor(1 / 2),
      Escape: () => setZoom(undefined),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  function onPointerMove(event: PointerEvent) {
    const from = pressedAt.current;
    if (from !== undefined && Math.abs(event.offsetX - from) >= LEAST_DRAG) {
      setBrush([valueAt(Math.min(from, event.offsetX)), valueAt(Math.max(from, event.offsetX))]);
    }
    setPointed(hit(event));
  }

  function release() {
    pressedAt.current = undefined;
    setBrush(undefined);
  }

  const tip = hover === undefined || brush ? undefined : spotOf(hover);
  return (
    <div class="stack tight">
      <div
        class="curves"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-description={t("curve.keys")}
        aria-valuemin={1}
        aria-valuemax={timeline.length}
        aria-valuenow={cursor + 1}
        aria-valuetext={describe(timeline.at(cursor)).join(". ")}
        onKeyDown={onKeyDown}
        onBlur={() => setPointed(undefined)}
        onPointerLeave={() => setPointed(undefined)}
        onPointerMove={onPointerMove}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          pressedAt.current = event.offsetX;
        }}
        onPointerUp={(event) => {
          if (brush) setZoom(brush);
          else if (pressedAt.current !== undefined) open(hit(event));
          release();
        }}
        onPointerCancel={release}
        onWheel={(event) => {
          // A pinch on a trackpad comes as the wheel with Ctrl. The plain wheel is left to scroll the page.
          if (!event.ctrlKey) return;
          event.preventDefault();
          setZoom(zoomBy(Math.exp(-event.deltaY / 150), valueAt(event.offsetX), zoom ?? extent, extent));
        }}
      >
        {canvas}
        {tip && (
          <div class={`tip ${tip.x > surface.width / 2 ? "before" : "after"}`} style={{ left: `${tip.x}px` }}>
            {describe(timeline.at(tip.position)).map((line) => (
              <p>{line}</p>
            ))}
          </div>
        )}
      </div>
      <div class="row apart">
        <div class="row">
          <Choice
            label={t("curve.axis")}
            options={{ date: t("curve.byDate"), revision: t("curve.byRevision") }}
            value={along}
            onChange={(axis) => go(changed({ axis: axis === "date" ? undefined : axis }), { replace: true })}
          />
          <IconButton icon="plus" label={t("curve.zoomIn")} onClick={() => zoomAtCursor(2)} />
          <IconButton icon="minus" label={t("curve.zoomOut")} disabled={!zoom} onClick={() => zoomAtCursor(1 / 2)} />
          {zoom && <button onClick={() => setZoom(undefined)}>{t("curve.all")}</button>}
        </div>
        <div class="row links">
          {children}
          <button class="link" aria-expanded={hasTable} onClick={() => setTable(!hasTable)}>
            {t("chart.table")}
          </button>
        </div>
      </div>
      {hasTable && series.map((one) => <CurveTable {...one} />)}
    </div>
  );
}
