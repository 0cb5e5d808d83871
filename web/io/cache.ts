// Fetched histories, kept in IndexedDB. The store may be full or forbidden, which costs speed only: nothing here throws.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { Figures, Report } from "#wasm";

import { runtime } from "./assets.ts";

/** Everything large is a blob, which is not read when the entries are only counted. */
interface Entry {
  history: Blob;
  saved: number;
  findings?: { build: number; report: Blob; revisions: Blob };
}

interface Schema extends DBSchema {
  histories: {
    key: [wiki: string, title: string];
    value: Entry;
    indexes: { saved: number };
  };
}

/** Past this size, the histories that were saved longest ago go. */
const MAX_BYTES = 500e6;

const sizeOf = ({ history, findings }: Entry) => history.size + (findings?.revisions.size ?? 0);

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

async function withStore<Value>(use: (database: IDBPDatabase<Schema>) => Promise<Value>): Promise<Value | undefined> {
  try {
    const database = await openDB<Schema>("revtrust", 1, {
      upgrade: (created) => void created.createObjectStore("histories").createIndex("saved", "saved"),
    });
    return await use(database).finally(() => database.close());
  } catch {
    return undefined;
  }
}

export interface Stored {
  history: Uint8Array;
  /** What this build last made of it, to show while it is analysed again. */
  figures?: Figures;
}

export function load(wiki: string, title: string): Promise<Stored | undefined> {
  return withStore(async (database) => {
    const entry = await database.get("histories", [wiki, title]);
    if (!entry) return undefined;
    const [history, { findings }] = [await bytesOf(entry.history), entry];
    if (findings?.build !== (await runtime).build) return { history };
    const report = JSON.parse(await findings.report.text()) as Report;
    return { history, figures: { report, revisions: await bytesOf(findings.revisions) } };
  });
}

export async function save(wiki: string, title: string, history: Blob, figures?: Figures): Promise<void> {
  const findings = figures && {
    build: (await runtime).build,
    report: new Blob([JSON.stringify(figures.report)]),
    revisions: new Blob([figures.revisions as Uint8Array<ArrayBuffer>]),
  };
  await withStore(async (database) => {
    await database.put("histories", { history, saved: Date.now(), findings }, [wiki, title]);
    let total = 0;
    const newestFirst = database.transaction("histories", "readwrite").store.index("saved").iterate(null, "prev");
    for await (const cursor of newestFirst) {
      total += sizeOf(cursor.value);
      if (total > MAX_BYTES) await cursor.delete();
    }
  });
}

export async function forget(wiki: string, title: string): Promise<void> {
  await withStore((database) => database.delete("histories", [wiki, title]));
}

/** How much is kept, or nothing if the browser allows no store. */
export function usage(): Promise<{ count: number; bytes: number } | undefined> {
  return withStore(async (database) => {
    const entries = await database.getAll("histories");
    return { count: entries.length, bytes: entries.reduce((sum, entry) => sum + sizeOf(entry), 0) };
  });
}

export async function clear(): Promise<void> {
  await withStore((database) => database.clear("histories"));
}
