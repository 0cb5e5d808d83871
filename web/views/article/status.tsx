// What a session is doing, and how much of the history its result rests on.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Report } from "#wasm";

import type { Pause } from "../../io/network.ts";
import { FileSession } from "../../state/file-session.ts";
import type { Activity, Session } from "../../state/session.ts";
import { WikiSession } from "../../state/wiki-session.ts";
import { bytes } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { explain } from "../../strings/wording.ts";
import { TabLink } from "./links-within.tsx";

/** The words for an activity, and the share of it that is done, if that is known. */
function describe(activity: Activity, isRefining: boolean): [text: string, done?: number] {
  if (activity.kind === "reading") {
    const { read, size } = activity;
    return [t("status.reading", { read: bytes(read), size: bytes(size) }), read / Math.max(size, 1)];
  }
  if (activity.kind !== "fetching") return [t(`status.${activity.kind}`)];
  const { listed, texts_read: read, texts_wanted: wanted } = activity.progress;
  const prefix = isRefining ? `${t("status.refining")} ` : "";
  if (wanted === 0) return [prefix + (listed === 0 ? t("status.asking") : t("status.listing", { count: listed }))];
  if (read === wanted) return [prefix + t("status.classing")];
  return [prefix + t("status.fetching", { read, wanted, size: bytes(activity.progress.bytes) }), read / wanted];
}

function Countdown({ pause }: { pause: Pause }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const count = Math.max(Math.ceil((pause.until - Date.now()) / 1000), 1);
  return <span role="timer">{`${t(`pause.${pause.cause}`)} ${t("pause.countdown", { count })}`}</span>;
}

/** `wayOut` is offered after a failure that trying again would not mend. */
export function Status({ session, wayOut }: { session: Session; wayOut?: ComponentChildren }) {
  const [status, pause, hasResult] = [session.status.value, session.pause.value, session.whole.value !== undefined];
  const retry = (label: string) => <button onClick={() => void session.retry()}>{label}</button>;
  switch (status.kind) {
    case "done":
      return pause ? (
        <p class="notice caution">
          <Countdown pause={pause} />
        </p>
      ) : null;
    case "stopped":
      return (
        <div class="notice neutral row apart" role="status">
          {t(hasResult ? "status.stoppedPartial" : "status.stopped")}
          {retry(t("status.resume"))}
        </div>
      );
    case "failed":
      return (
        <div class="notice danger row apart" role="alert">
          <p>
            {explain(status.error)} {hasResult && t("status.failedPartial")}
          </p>
          {session.mayPass(status.error) ? retry(t("status.retry")) : wayOut}
        </div>
      );
    case "asking":
      return (
        <div class="notice info row apart" role="alert">
          {t("status.large", { size: bytes(status.bytes) })}
          <div class="row">
            <button class="primary" onClick={status.agree}>
              {t("status.download")}
            </button>
            <button onClick={() => session.stop()}>{t("status.decline")}</button>
          </div>
        </div>
      );
    default: {
      const [text, done] = describe(status, hasResult);
      return (
        <div class={`notice ${pause ? "caution" : "neutral"} working`}>
          <progress aria-label={t("status.progress")} {...(done === undefined ? {} : { value: done })} />
          {pause ? <Countdown pause={pause} /> : <span>{text}</span>}
          <button onClick={() => session.stop()}>{t("status.stop")}</button>
        </div>
      );
    }
  }
}

/** What the result leaves out. */
export function Coverage({ session, report }: { session: Session; report: Report }) {
  const { read, hidden, not_fetched, starts_late, classes_known } = report.coverage;
  const isFile = session instanceof FileSession;
  const isPartial = !isFile && (report.depth === null || report.depth === "quick") && (not_fetched > 0 || starts_late);
  const notes = [
    session instanceof WikiSession && session.isUnconfirmed.value && t("coverage.unconfirmed"),
    isPartial && t("coverage.partial"),
    read === 0 ? t("coverage.noText") : t("coverage.read", { read, count: read + hidden + not_fetched }),
    read > 0 && not_fetched > 0 && t("coverage.estimated"),
    hidden > 0 && t("coverage.hidden", { count: hidden }),
    starts_late && t(isFile ? "coverage.startsLateFile" : "coverage.startsLate"),
    !classes_known && t("coverage.noClasses"),
  ];
  const canDeepen = session instanceof WikiSession && session.status.value.kind === "done" && not_fetched > 0;
  return (
    <p class="muted" id="coverage">
      {notes.filter(Boolean).join(" ")}{" "}
      {isFile && !classes_known && <TabLink tab="contributors">{t("coverage.addClasses")}</TabLink>}
      {canDeepen && (
        <button class="link" onClick={() => void session.readEverything()}>
          {t("coverage.readAll")}
        </button>
      )}
    </p>
  );
}
