// The generated declarations also cover the page's classes, which mention browser types.
/// <reference lib="dom" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

import { Batch, initSync, type Options, type Report, type UserList } from "../pkg/revtrust.js";
// The module's bytes are bundled into this file, so Node and every bundler load it with no setting and no request.
import module from "../pkg/revtrust_bg.wasm?bytes";
import { inFile } from "../web/io/blob-source.ts";
import { open, type Source } from "./sources.ts";

initSync({ module });

export { defaultOptions } from "../pkg/revtrust.js";
export type * from "../pkg/revtrust.js";

/** An export, plain or packed with gzip, bzip2, xz or 7z: its bytes, its path in Node, or a `Blob` in a worker. */
export type ExportFile = Uint8Array | ArrayBuffer | string | URL | Blob;

type Reports = Generator<Report, void, undefined>;
type Warn = (message: string) => void;

export interface AnalyzeOptions extends Options {
  /** Told, before a page's report, if a chunk of its history seems to be missing. The default is `console.warn`. */
  onWarning?: Warn;
}

/**
 * One report for each page. Chunks of a history join in any order.
 *
 * `users` says who the administrators, bots and blocked users are, which an export does not.
 */
export function analyze(
  files: ExportFile | ExportFile[],
  options?: AnalyzeOptions | null,
  users?: UserList[] | null,
): Report[] {
  return [...reports(files, options ?? {}, users ?? [], { adjacent: false })];
}

/**
 * The same reports one at a time, holding only the pages being read, so the files may be of any size.
 *
 * The chunks of one history must follow each other, with no other page between them.
 */
export function analyzeEach(
  files: ExportFile | ExportFile[],
  options?: AnalyzeOptions | null,
  users?: UserList[] | null,
): Reports {
  return reports(files, options ?? {}, users ?? [], { adjacent: true });
}

function* reports(
  files: ExportFile | ExportFile[],
  { onWarning = console.warn, ...options }: AnalyzeOptions,
  users: UserList[],
  { adjacent }: { adjacent: boolean },
): Reports {
  // Wikis compose accents, and some editors do not.
  const lists = users.map((list) =>
    typeof list.names === "string" ? { ...list, names: list.names.normalize() } : list,
  );
  const batch = new Batch(options, lists, adjacent);
  let hasTrapped = false;
  try {
    for (const file of [files].flat()) yield* read(batch, open(file), onWarning);
    batch.finish();
    yield* ready(batch, onWarning);
  } catch (error) {
    hasTrapped = error instanceof WebAssembly.RuntimeError;
    throw error;
  } finally {
    // A trap leaves it borrowed, and freeing it would throw in place of the trap.
    if (!hasTrapped) batch.free();
  }
}

function* read(batch: Batch, source: Source, onWarning: Warn): Reports {
  function naming<Value>(action: () => Value): Value {
    try {
      return action();
    } catch (error) {
      throw source.name === undefined ? error : inFile(source.name, error);
    }
  }
  try {
    naming(() => batch.open(source));
    while (naming(() => batch.step())) yield* ready(batch, onWarning);
  } finally {
    source.close?.();
  }
}

/** The reports of the pages that have been read whole. */
function* ready(batch: Batch, onWarning: Warn): Reports {
  for (;;) {
    const [afterGap, report] = [batch.afterGap(), batch.take()];
    if (!report) return;
    if (afterGap !== undefined) {
      const cause = `revision ${afterGap} builds on one that is in none of the files`;
      onWarning(`a chunk of "${report.title}" may be missing: ${cause}`);
    }
    yield report;
  }
}
