// The article's text, shaded, beside the tools for looking into it.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { wikiLink } from "#wasm";

import { textNodes } from "../../bookmarklet/shade.ts";
import { askWiki } from "../../io/network.ts";
import { direction } from "../../reading/direction.ts";
import { ID_PREFIX, showRendered } from "../../reading/rendered.ts";
import { allText, Sheet, type Span, THRESHOLDS } from "../../reading/sheet.ts";
import { inSlices } from "../../reading/slices.ts";
import { showWikitext } from "../../reading/wikitext.ts";
import type { Session } from "../../state/session.ts";
import type { Version } from "../../state/version.ts";
import { WikiSession } from "../../state/wiki-session.ts";
import { chance } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { explain } from "../../strings/wording.ts";
import { useAsync } from "../hooks.ts";
import { Choice, Problem } from "../parts.tsx";
import { Inspector } from "./inspector.tsx";
import { Finder, Passages, Removed, Stepper } from "./passages.tsx";

const SELECTION_PAUSE_MS = 350;

/** The words that the reader asks about. A selection may still be growing, so nothing scrolls for one. */
interface Pointed {
  span: Span;
  revision: number;
  by: "click" | "selection" | "list";
}

/** The wiki's rendering of the last version read, so that coming back to the tab costs no request. */
let lastRendered: { address: string; html: string } | undefined;

/** `current` gives the newest analysis of the revision, since a refinement may replace it meanwhile. */
async function layOut(current: () => Version, wiki: string | null, root: HTMLElement, signal: AbortSignal) {
  root.replaceChildren();
  const revision = current().last.id;
  const text = await current().ask((article) => article.text());
  if (text === undefined) throw new Error(t("text.missing"));
  root.dir = direction(text);
  if (wiki === null) {
    await inSlices(showWikitext(text, root), signal);
  } else {
    const address = wikiLink(wiki, { kind: "version", revision }) ?? "";
    if (lastRendered?.address !== address) {
      lastRendered = { address, ...(await askWiki(wiki, { kind: "render", value: revision }, signal)) };
    }
    await inSlices(showRendered(lastRendered.html, root, address), signal);
  }
  const nodes = wiki === null ? allText(root) : textNodes(root);
  const texts = nodes.map((node) => node.data);
  const placed = await current().ask((it) => (wiki === null ? it.placeWikitext(texts) : it.placeRendered(texts)));
  return new Sheet(root, revision, nodes, placed);
}

/** Calls back with the word that is clicked, or the words that are selected. */
function usePointing(sheet: Sheet | undefined, onPoint: (span: Span, by: Pointed["by"]) => void): void {
  useEffect(() => {
    if (!sheet) return;
    const { root } = sheet;
    const ended = new AbortController();
    let timer: number | undefined;
    function point(by: "click" | "selection") {
      const selection = getSelection();
      const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      if (!range || (range.collapsed && by !== "click") || !root.contains(range.commonAncestorContainer)) return;
      const span = sheet?.spanOf(range);
      if (span) onPoint(span, by);
    }
    function onClick(event: MouseEvent) {
      const link = (event.target as Element).closest("a[href]");
      clearTimeout(timer);
      if (!link) point("click");
      const target = link && document.getElementById(ID_PREFIX + (link.getAttribute("data-jump") ?? ""));
      if (target) event.preventDefault();
      target?.scrollIntoView({ block: "center" });
    }
    function onSelect() {
      clearTimeout(timer);
      timer = setTimeout(() => ended.signal.aborted || point("selection"), SELECTION_PAUSE_MS);
    }
    root.addEventListener("click", onClick, ended);
    document.addEventListener("selectionchange", onSelect, ended);
    return () => ended.abort();
  }, [sheet]);
}

function Key({ everyWord }: { everyWord: boolean }) {
  return (
    <p class="row muted shade-key">
      <mark class="doubtful">{t("text.key.doubtful")}</mark>
      {everyWord &&
        THRESHOLDS.map((threshold, at) => (
          <mark class={`level-${at + 1}`}>{t("text.key.below", { trust: chance(threshold) })}</mark>
        ))}
    </p>
  );
}

export function Reader({ session, version }: { session: Session; version: Version }) {
  const canRender = session instanceof WikiSession;
  const [form, setForm] = useState<"rendered" | "wikitext">(canRender ? "rendered" : "wikitext");
  const [renderError, setRenderError] = useState<unknown>();
  const [pointed, setPointed] = useState<Pointed>();
  const root = useMemo(() => document.createElement("div"), []);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(root), []);
  const latest = useRef(version);
  latest.current = version;
  const revision = version.last.id;
  const everyWord = form === "wikitext";

  const laidOut = useAsync(
    (signal) => layOut(() => latest.current, everyWord ? null : version.report.wiki, root, signal),
    [revision, form, version.report.estimated],
  );
  const sheet = !laidOut.isPending && laidOut.value?.revision === revision ? laidOut.value : undefined;
  useEffect(() => {
    if (laidOut.error === undefined || everyWord || version.report.estimated) return;
    setRenderError(laidOut.error);
    setForm("wikitext");
  }, [laidOut.error]);

  const shaded = useAsync(async (signal) => sheet?.shade(version, everyWord, signal), [sheet, version]);
  usePointing(sheet, (span, by) => setPointed({ span, revision, by }));
  const revealed = useRef<Pointed>(undefined);
  const span = pointed && pointed.revision === revision ? pointed.span : undefined;
  useEffect(() => {
    if (!sheet || !span || shaded.isPending) return;
    const ranges = sheet.rangesOf(span);
    CSS.highlights.set("inspected", new Highlight(...ranges));
    // Shading again after a refinement must not pull the reader back.
    if (pointed?.by === "list" && revealed.current !== pointed && ranges[0]) reveal(ranges[0]);
    revealed.current = pointed;
    return () => void CSS.highlights.delete("inspected");
  }, [pointed, sheet, shaded.isPending]);

  const open = (span: Span) => setPointed({ span, revision, by: "list" });
  return (
    <div class="reader">
      <aside class="stack wide" aria-label={t("text.tools")}>
        <Passages version={version} current={span} onOpen={open} />
        {span && (
          <Inspector
            session={session}
            version={version}
            span={span}
            mayScroll={pointed?.by === "click"}
            onClose={() => setPointed(undefined)}
          >
            <Stepper version={version} current={span} onOpen={open} />
          </Inspector>
        )}
        <Finder version={version} onOpen={open} />
        <Removed version={version} />
      </aside>
      <section
        class="card stack"
        id="text"
        aria-label={t("tab.text")}
        aria-busy={laidOut.isPending || shaded.isPending}
      >
        <div class="row apart">
          <Key everyWord={everyWord} />
          {canRender && (
            <Choice
              label={t("text.form")}
              options={{ rendered: t("text.rendered"), wikitext: t("text.wikitext") }}
              value={form}
              onChange={(chosen) => {
                setRenderError(undefined);
                setForm(chosen);
              }}
            />
          )}
        </div>
        {renderError !== undefined && (
          <p class="notice caution">{t("text.notRendered", { cause: explain(renderError) })}</p>
        )}
        {laidOut.isPending && <p class="muted">{t("loading")}</p>}
        <Problem error={laidOut.error} />
        <div class={`sheet ${form}`} lang={version.report.language ?? undefined} ref={holder} />
      </section>
    </div>
  );
}

/** Scrolls a range to a third of the way down, clear of the panel that phones show at the bottom. */
function reveal(range: Range): void {
  // A block that is out of view has no layout until it is scrolled to.
  range.startContainer.parentElement?.scrollIntoView({ block: "center" });
  scrollBy({ top: range.getBoundingClientRect().top - innerHeight / 3 });
}
