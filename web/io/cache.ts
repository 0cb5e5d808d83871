// Fetched histories, kept in IndexedDB. The store may be full or forbidden, which costs speed only: nothing here throws.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { Figures, Report } from "#wasm";

/** Tells one build of the wasm module from another. The build supplies it. */
declare const MODULE_HASH: string;

/** Everything large is a blob, which is not read when the entries are only counted. */
interface Entry {
  history: Blob;
  saved: number;
  findings?: { build: string; report: Blob; revisions: Blob };
}

type Key = [wiki: string, title: string];

interface Schema extends DBSchema {
  histories: {
    key: Key;
    value: Entry;
    indexes: { saved: number };
  };
}

type Database = IDBPDatabase<Schema>;

/** Past this size, the histories that were saved longest ago go. */
const MAX_BYTES = 500e6;

const sizeOf = ({ history, findings }: Entry) => history.size + (findings?.revisions.size ?? 0);

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

async function withStore<Value>(use: (database: Database) => Promise<Value>): Promise<Value | undefined> {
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
    if (findings?.build !== MODULE_HASH) return { history };
    const report = JSON.parse(await findings.report.text()) as Report;
    return { history, figures: { report, revisions: await bytesOf(findings.revisions) } };
  });
}

/** Removes the entries that were saved longest ago, until the rest are within a size. */
async function trim(database: Database, most: number): Promise<void> {
  const { store, done } = database.transaction("histories", "readwrite");
  async function removeOldest() {
    let total = 0;
    for await (const cursor of store.index("saved").iterate(null, "prev")) {
      total += sizeOf(cursor.value);
      if (total > most) await cursor.delete();
    }
  }
  await Promise.all([removeOldest(), done]);
}

async function totals(database: Database): Promise<{ count: number; bytes: number }> {
  const entries = await database.getAll("histories");
  return { count: entries.length, bytes: entries.reduce((sum, entry) => sum + sizeOf(entry), 0) };
}

export async function save(wiki: string, title: string, history: Blob, figures?: Figures): Promise<void> {
  const findings = figures && {
    build: MODULE_HASH,
    report: new Blob([JSON.stringify(figures.report)]),
    revisions: new Blob([figures.revisions as Uint8Array<ArrayBuffer>]),
  };
  const key: Key = [wiki, title];
  const entry = { history, saved: Date.now(), findings };
  await withStore(async (database) => {
    try {
      await database.put("histories", entry, key);
    } catch {
      // The browser's allowance is used up. The earlier copy must go in any case: it may hold text that is now hidden.
      await database.delete("histories", key);
      const { bytes } = await totals(database);
      // The others stay if even all of their room would be too little.
      if (bytes >= sizeOf(entry)) await trim(database, bytes - sizeOf(entry));
      await database.put("histories", entry, key);
    }
    await trim(database, MAX_BYTES);
  });
}

export async function forget(wiki: string, title: string): Promise<void> {
  await withStore((database) => database.delete("histories", [wiki, title]));
}

/** How much is kept, or nothing if the browser allows no store. */
export const usage = () => withStore(totals);

export async function clear(): Promise<void> {
  await withStore((database) => database.clear("histories"));
}
