// The watch list, as it is kept in this browser and as it is exported.

import { signal } from "@preact/signals";
import * as v from "valibot";

import { parseWiki } from "#wasm";

import { t } from "../strings/index.ts";

const FORMAT = 1;
const STORAGE_KEY = "revtrust:watch-list";
/** Ten requests a round then cover a wiki's share of the list. */
const MOST_WATCHED = 500;

const WatchedSchema = v.object({
  wiki: v.pipe(v.string(), v.regex(/^https?:\/\//), v.transform(parseWiki)),
  /** `null` stands for the wiki's recent changes. */
  title: v.nullable(v.pipe(v.string(), v.trim(), v.nonEmpty())),
});
const ListSchema = v.object({ format: v.literal(FORMAT), watched: v.array(WatchedSchema) });

export type Watched = v.InferOutput<typeof WatchedSchema>;

export const watchList = signal<Watched[]>([]);
/** Why the list cannot be kept in this browser, if it cannot. It then lasts as long as the page. */
export const storageProblem = signal<string>();

export const keyOf = ({ wiki, title }: Watched) => JSON.stringify([wiki, title]);

function parse(json: string): Watched[] {
  let data: unknown;
  try {
    data = JSON.parse(json);
    return v.parse(ListSchema, data).watched;
  } catch (cause) {
    const isNewer = v.is(v.object({ format: v.pipe(v.number(), v.gtValue(FORMAT)) }), data);
    throw new Error(t(isNewer ? "watch.newerFormat" : "watch.notAList"), { cause });
  }
}

export const exportWatchList = (watched = watchList.value) => JSON.stringify({ format: FORMAT, watched }, null, 2);

function load(): void {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    watchList.value = stored === null ? [] : parse(stored);
  } catch (error) {
    storageProblem.value = error instanceof DOMException ? t("watch.noStorage") : t("watch.unreadable");
  }
}

function store(watched: Watched[]): void {
  watchList.value = watched;
  // A stored list that this release cannot read is left as it is.
  if (storageProblem.value !== undefined) return;
  try {
    localStorage.setItem(STORAGE_KEY, exportWatchList(watched));
  } catch {
    storageProblem.value = t("watch.noStorage");
  }
}

export function loadWatchList(): void {
  load();
  window.addEventListener("storage", ({ key }) => key === STORAGE_KEY && load());
}

export const isWatched = (entry: Watched) => watchList.value.some((other) => keyOf(other) === keyOf(entry));

/** Adds entries, and says how many were new. */
export function watch(entries: Watched[]): number {
  const joined = [...new Map([...watchList.value, ...entries].map((entry) => [keyOf(entry), entry])).values()];
  if (joined.length > MOST_WATCHED) throw new Error(t("watch.tooLong", { count: MOST_WATCHED }));
  const added = joined.length - watchList.value.length;
  store(joined);
  return added;
}

export function unwatch(entry: Watched): void {
  store(watchList.value.filter((other) => keyOf(other) !== keyOf(entry)));
}

export const importWatchList = (json: string) => watch(parse(json));
