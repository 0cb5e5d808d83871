// A short walk through the example, for a classroom.

import { useEffect, useRef, useState } from "preact/hooks";

import { changed, go, type Route } from "../../state/route.ts";
import type { Version } from "../../state/version.ts";
import { t } from "../../strings/index.ts";
import { IconButton } from "../parts.tsx";

/** Each stop is the id of what it points at, and the tab that holds that. */
const STOPS = [
  ["verdict", undefined],
  ["curve", undefined],
  ["picked-edit", undefined],
  ["passages", "text"],
  ["network", "edits"],
  ["paper", "models"],
] as const;

function largestCut({ timeline }: Version): number {
  const edits = Array.from({ length: timeline.length }, (_, at) => timeline.at(at));
  return edits.reduce((a, b) => (b.deleted > a.deleted ? b : a)).id;
}

export function Tour({ whole }: { whole: Version }) {
  const [at, setAt] = useState<number>();
  const next = useRef<HTMLButtonElement>(null);
  const [target, tab] = STOPS[at ?? -1] ?? [];

  useEffect(() => {
    if (target === undefined) return;
    const view: Route = { tab, oldid: target === "picked-edit" ? String(largestCut(whole)) : undefined };
    go(changed(view), { replace: true });
    next.current?.focus({ preventScroll: true });
    // What it points at may be drawn only once the worker has answered.
    let element: HTMLElement | null = null;
    const timer = setInterval(() => {
      if (element?.isConnected) return;
      element = document.getElementById(target);
      element?.classList.add("toured");
      element?.scrollIntoView();
    }, 50);
    return () => {
      clearInterval(timer);
      element?.classList.remove("toured");
    };
  }, [target]);

  return (
    <>
      <p class="notice info row apart">
        {t("example.madeUp")}
        <button onClick={() => setAt(0)}>{t("tour.start")}</button>
      </p>
      {at !== undefined && target && (
        <aside
          class="card stack tour"
          aria-label={t("tour.label")}
          onKeyDown={({ key }) => key === "Escape" && setAt(undefined)}
        >
          <div class="row apart">
            <h2>{t(`tour.${target}.title`)}</h2>
            <IconButton icon="close" label={t("tour.end")} onClick={() => setAt(undefined)} />
          </div>
          <p aria-live="polite">{t(`tour.${target}.text`)}</p>
          <div class="row apart">
            <span class="muted">{t("tour.step", { step: at + 1, steps: STOPS.length })}</span>
            <div class="row">
              {at > 0 && <button onClick={() => setAt(at - 1)}>{t("tour.back")}</button>}
              <button class="primary" ref={next} onClick={() => setAt(at + 1)}>
                {t(at + 1 < STOPS.length ? "tour.next" : "tour.finish")}
              </button>
            </div>
          </div>
        </aside>
      )}
    </>
  );
}
