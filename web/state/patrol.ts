// Checks the watch list while the page is open. Only articles that have changed are read again.

import { computed, effect, signal } from "@preact/signals";

import type { Latest } from "#wasm";

import { askWiki } from "../io/network.ts";
import { queue } from "../io/queue.ts";
import { chance } from "../strings/format.ts";
import { t } from "../strings/index.ts";
import { explain } from "../strings/wording.ts";
import { go } from "./route.ts";
import type { Edit } from "./version.ts";
import { isWatched, keyOf, type Watched, watchList } from "./watch-list.ts";
import { WikiSession } from "./wiki-session.ts";

export const ROUND_MINUTES = 5;
/** The article that the page was opened on goes first. */
const FIRST_ROUND_MS = 15_000;
/** Articles read from one wiki's recent changes in a round. A small wiki has fewer changes than this. */
const RECENT_A_ROUND = 10;

interface Finding {
  wiki: string;
  title: string;
  /** The newest revision when it was read. */
  revision: number;
  riskyEdits: Edit[];
}

const findings = signal(new Map<string, Finding>());
/** What went wrong in the last round, by the key of the watched entry. */
export const problems = signal(new Map<string, string>());
export const round = signal<{ isRunning: boolean; ended?: number }>({ isRunning: false });

export const alerts = computed(() =>
  [...findings.value.values()].filter(
    ({ wiki, title, riskyEdits }) =>
      riskyEdits.length > 0 && (isWatched({ wiki, title }) || isWatched({ wiki, title: null })),
  ),
);

const never = new AbortController().signal;

async function read(wiki: string, title: string, revision: number): Promise<void> {
  const session = new WikiSession({ wiki, title }, "quick");
  // Nobody is there to agree to a large download.
  const stopAsking = effect(() => {
    if (session.status.value.kind === "asking") session.stop();
  });
  await session.start();
  stopAsking();
  const [status, riskyEdits] = [session.status.value, session.whole.value?.riskyEdits() ?? []];
  session.close();
  if (status.kind !== "done") throw status.kind === "failed" ? status.error : new Error(t("watch.tooLarge"));

  const key = keyOf({ wiki, title });
  const known = findings.value.get(key)?.riskyEdits ?? [];
  findings.value = new Map(findings.value).set(key, { wiki, title, revision, riskyEdits });
  const fresh = riskyEdits.find((edit) => known.every(({ id }) => id !== edit.id));
  if (fresh) notify(wiki, title, fresh);
}

function notify(wiki: string, title: string, edit: Edit): void {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  const body = t("watch.notification", { risk: chance(edit.risk) });
  try {
    // With a tag, two open tabs raise it once.
    new Notification(title, { body, tag: `${wiki}#${edit.id}` }).onclick = () => {
      window.focus();
      go({ wiki, title, tab: "edits" });
    };
  } catch {
    // Android allows notifications from service workers only. The list still shows the edit.
  }
}

async function checkWiki(wiki: string, entries: Watched[], problem: (entry: Watched, why: string) => void) {
  const isNew = ({ title, revision }: Latest) => findings.value.get(keyOf({ wiki, title }))?.revision !== revision;
  const named = entries.flatMap(({ title }) => title ?? []);
  // An alert that came from recent changes is followed until its edit is gone.
  const alerted = alerts.value.flatMap((finding) => (finding.wiki === wiki ? [finding.title] : []));
  const pages = await askWiki(wiki, { kind: "latest", value: [...new Set([...named, ...alerted])] }, never);
  if (entries.some(({ title }) => title === null)) {
    const recent = (await askWiki(wiki, { kind: "recent_changes" }, never)).filter(isNew);
    pages.push(...recent.slice(0, RECENT_A_ROUND));
    const left = recent.length - RECENT_A_ROUND;
    if (left > 0) problem({ wiki, title: null }, t("watch.behind", { count: left }));
  }
  for (const page of pages) {
    const { title, revision } = page;
    const entry = { wiki, title: named.includes(title) ? title : null };
    if (revision === null) {
      findings.value = new Map([...findings.value].filter(([key]) => key !== keyOf({ wiki, title })));
      if (entry.title !== null) problem(entry, t("watch.missing"));
    } else if (isNew(page)) {
      await read(wiki, title, revision).catch((error: unknown) => problem(entry, explain(error)));
    }
  }
}

const inTurn = queue();

export const checkNow = () =>
  inTurn(async () => {
    round.value = { ...round.value, isRunning: true };
    const found = new Map<string, string>();
    const problem = (entry: Watched, why: string) => void found.set(keyOf(entry), why);
    for (const [wiki, entries] of Map.groupBy(watchList.value, (entry) => entry.wiki)) {
      await checkWiki(wiki, entries, problem).catch((error: unknown) => {
        for (const entry of entries) problem(entry, explain(error));
      });
    }
    problems.value = found;
    round.value = { isRunning: false, ended: Date.now() };
  });

export function startPatrol(wait = FIRST_ROUND_MS): void {
  setTimeout(() => void checkNow().then(() => startPatrol(ROUND_MINUTES * 60_000)), wait);
}
