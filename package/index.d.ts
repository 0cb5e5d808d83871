// The generated declarations also cover the page's classes, which mention browser types.
/// <reference lib="dom" />
/// <reference lib="esnext.disposable" />

import type { Options, Report, UserList } from "./revtrust.js";

export { defaultOptions } from "./revtrust.js";
export type * from "./revtrust.js";

/** An export, plain or packed with gzip, bzip2, xz or 7z: its bytes, its path in Node, or a `Blob` in a worker. */
export type ExportFile = Uint8Array | ArrayBuffer | string | URL | Blob;

export interface AnalyzeOptions extends Options {
  /** Told, before a page's report, if a chunk of its history seems to be missing. The default is `console.warn`. */
  onWarning?: (message: string) => void;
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
): Report[];

/**
 * The same reports one at a time, holding only the pages being read, so the files may be of any size.
 *
 * The chunks of one history must follow each other, with no other page between them.
 */
export function analyzeEach(
  files: ExportFile | ExportFile[],
  options?: AnalyzeOptions | null,
  users?: UserList[] | null,
): Generator<Report, void, undefined>;
