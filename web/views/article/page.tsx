// An article's page. The verdict and the curve come first.

import { useEffect, useRef, useState } from "preact/hooks";

import { sleep } from "../../io/abort.ts";
import { offline } from "../../io/assets.ts";
import { copySaved } from "../../io/offline-copy.ts";
import { shadedElsewhere } from "../../state/answer-bookmarklet.ts";
import { comparison, priors } from "../../state/app.ts";
import { BUILT_IN, FileSession } from "../../state/file-session.ts";
import { changed, href, revisionIn, route } from "../../state/route.ts";
import type { Session } from "../../state/session.ts";
import type { Version } from "../../state/version.ts";
import { isWatched, unwatch, watch } from "../../state/watch-list.ts";
import { WikiSession } from "../../state/wiki-session.ts";
import { date, dateTime } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { headline } from "../../strings/wording.ts";
import { type Plot, TrustCurves, usePlot } from "../charts/curves.tsx";
import { useAction, useAsync, useTitle } from "../hooks.ts";
import { Icon } from "../icon.tsx";
import { OpenFiles } from "../open-files.tsx";
import { hostOf, Problem, WikiLink } from "../parts.tsx";
import { Compare } from "./compare.tsx";
import { Details } from "./details.tsx";
import { Diff, EditLinks, EditSummary } from "./edit.tsx";
import { Exports } from "./exports.tsx";
import { PageList } from "./page-list.tsx";
import { Coverage, Status } from "./status.tsx";
import { Tour } from "./tour.tsx";
import { Verdict } from "./verdict.tsx";

/** The paper's curve keeps the worker busy, so the text, which is asked for at the same moment, goes first. */
const PAPER_DELAY_MS = 150;

function WatchButton({ wiki, title }: { wiki: string; title: string }) {
  const { error, run } = useAction();
  const watched = isWatched({ wiki, title });
  return (
    <>
      <button
        aria-pressed={watched}
        onClick={() => run(() => (watched ? unwatch({ wiki, title }) : watch([{ wiki, title }])))}
      >
        <Icon name="star" />
        {t("watch.button")}
      </button>
      <Problem error={error} />
    </>
  );
}

function Source({ session, whole: { report, timeline, last } }: { session: Session; whole: Version }) {
  const { wiki, title, coverage } = report;
  const { file } = route.value;
  return (
    <p class="muted source">
      {file !== undefined && file !== BUILT_IN && (
        <span>
          {session instanceof FileSession && session.pages.value.length > 1 ? (
            <a href={href({ wiki: route.value.wiki, file })}>
              <bdi>{file}</bdi>
            </a>
          ) : (
            <bdi>{file}</bdi>
          )}
        </span>
      )}
      {wiki !== null && (
        <span>
          <WikiLink wiki={wiki} to={{ kind: "article", title }} needed>
            {hostOf(wiki)}
          </WikiLink>
        </span>
      )}
      <span>{t(coverage.starts_late ? "revisionsOrMore" : "revisions", { count: timeline.length })}</span>
      <span>{t("article.lastEdit", { date: date(last.timestamp) })}</span>
    </p>
  );
}

function Curve({ session, plot }: { session: Session; plot: Plot }) {
  const [isComparing, setComparing] = useState(false);
  return (
    <section class="stack tight" id="curve">
      <h2 class="unseen">{t("curve.title")}</h2>
      <TrustCurves plot={plot} label={t("curve.title")}>
        {!comparison.value && (
          <button class="link" aria-expanded={isComparing} onClick={() => setComparing(!isComparing)}>
            {t("compare.title")}
          </button>
        )}
      </TrustCurves>
      {(isComparing || comparison.value) && <Compare session={session} />}
    </section>
  );
}

/** Says that an old version is on show, or on its way. */
function OldVersion({ session, whole, shown }: { session: Session; whole: Version; shown: Version }) {
  const wanted = revisionIn(route.value);
  if (wanted === undefined) return null;
  const isListed = whole.timeline.position(wanted) !== undefined;
  const isComing = shown.last.id !== wanted && session.status.value.kind !== "failed";
  const text = t("version.old", { date: dateTime(shown.last.timestamp) });
  return (
    <p class="notice info row apart" id="old-version">
      <span role="status">{!isListed ? t("version.unlisted") : isComing ? t("version.coming") : text}</span>
      <span class="row links">
        {isListed && (
          <button
            class="link"
            onClick={() => document.getElementById("picked-edit")?.scrollIntoView({ block: "nearest" })}
          >
            {t("version.seeEdit")}
          </button>
        )}
        <a href={href(changed({ oldid: undefined }))}>{t("version.current")}</a>
      </span>
    </p>
  );
}

function PickedEdit({ session, whole, revision }: { session: Session; whole: Version; revision: number }) {
  const edit = whole.revision(revision);
  return (
    <section class="card stack tight" id="picked-edit">
      <h2>{t("version.edit")}</h2>
      <EditSummary wiki={whole.report.wiki} edit={edit} />
      <Diff key={revision} session={session} revision={revision} />
      <p class="row links">
        <EditLinks session={session} version={whole} edit={edit} />
      </p>
    </section>
  );
}

export function ArticlePage({ session }: { session: Session }) {
  const [whole, shown, other] = [session.whole.value, session.shown.value, comparison.value?.whole.value];
  const { file } = route.value;
  const title = whole?.report.title ?? route.value.title ?? (file === BUILT_IN ? "" : file);
  useTitle(title);

  const current = priors.value;
  const paper = useAsync(
    async (signal) => {
      await sleep(PAPER_DELAY_MS, signal);
      return { of: whole, estimate: await whole?.paper(current) };
    },
    [whole, current],
  ).value;
  // A curve from before a refinement would not line up with the new one.
  const paperTimeline = paper?.of?.timeline.length === whole?.timeline.length ? paper?.estimate?.timeline : undefined;
  const plot = usePlot(whole && { name: t("model.survival"), timeline: whole.timeline }, [
    paperTimeline && { name: t("model.paper"), timeline: paperTimeline },
    other && { name: other.report.title, timeline: other.timeline },
  ]);

  // A link to a version may be far down the page, and what it opens is at the top.
  const picked = revisionIn(route.value);
  useEffect(() => document.getElementById("old-version")?.scrollIntoView({ block: "nearest" }), [picked]);
  // Whatever had the focus has gone with the page before.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);

  const place = session instanceof WikiSession ? session.place.value : undefined;
  const isFile = session instanceof FileSession;
  const afterGap = isFile ? session.afterGap.value : undefined;
  return (
    <article class="stack wide">
      <header class="row apart">
        <div>
          <h1 ref={heading} tabIndex={-1} lang={whole?.report.language ?? undefined}>
            <bdi>{title || t("loading")}</bdi>
          </h1>
          {whole && <Source session={session} whole={whole} />}
        </div>
        <div class="row">
          {place && <WatchButton wiki={place.wiki} title={place.title} />}
          {shown && plot && <Exports session={session} version={shown} plot={plot} />}
        </div>
      </header>
      {isFile && session.isExample && whole && <Tour whole={whole} />}
      {file === BUILT_IN && copySaved && <p class="notice info">{t("copy.notice", { date: date(copySaved) })}</p>}
      {shadedElsewhere.value === session && <p class="notice good">{t("bookmarklet.shaded")}</p>}
      <p class="unseen" aria-live="polite">
        {shown && headline(shown.report)}
      </p>
      <Status session={session} wayOut={isFile && !whole && !offline && <OpenFiles />} />
      {afterGap !== undefined && <p class="notice caution">{t("files.gap", { revision: String(afterGap) })}</p>}
      {isFile && session.isChoosing && <PageList session={session} to={(title) => changed({ title })} />}
      {whole && shown && plot && (
        <>
          <OldVersion session={session} whole={whole} shown={shown} />
          <div class="card stack">
            <Verdict version={shown} />
            <Curve session={session} plot={plot} />
            <Coverage session={session} report={whole.report} />
          </div>
          {picked !== undefined && whole.timeline.position(picked) !== undefined && (
            <PickedEdit session={session} whole={whole} revision={picked} />
          )}
          <Details session={session} version={shown} />
        </>
      )}
    </article>
  );
}
