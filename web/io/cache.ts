// Fetched histories, kept in IndexedDB. The store may be full or forbidden, which costs speed only: nothing here throws.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

interface Schema extends DBSchema {
  histories: {
    key: [wiki: string, title: string];
    value: { history: Blob; saved: number };
    indexes: { saved: number };
  };
}

/** Past this size, the histories that were saved longest ago go. */
const MAX_BYTES = 500e6;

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

export function load(wiki: string, title: string): Promise<Uint8Array | undefined> {
  return withStore(async (database) => {
    const entry = await database.get("histories", [wiki, title]);
    return entry && new Uint8Array(await entry.history.arrayBuffer());
  });
}

export async function save(wiki: string, title: string, history: Blob): Promise<void> {
  await withStore(async (database) => {
    await database.put("histories", { history, saved: Date.now() }, [wiki, title]);
    let total = 0;
    const newestFirst = database.transaction("histories", "readwrite").store.index("saved").iterate(null, "prev");
    for await (const cursor of newestFirst) {
      total += cursor.value.history.size;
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
    return { count: entries.length, bytes: entries.reduce((sum, { history }) => sum + history.size, 0) };
  });
}

export async function clear(): Promise<void> {
  await withStore((database) => database.clear("histories"));
}
