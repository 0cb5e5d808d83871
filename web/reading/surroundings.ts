// What stands around a short passage. A word such as "900" or "br" says nothing by itself.

import type { Span } from "./sheet.ts";

export interface Surroundings {
  before: string;
  after: string;
}

/** A passage and its surroundings make up about this many characters, which a list shows without cutting them. */
const ROOM = 56;
/** UTF-8 takes at most this many bytes for a character. */
const WIDEST = 4;

const decoder = new TextDecoder();
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** As many of the pieces as fit, and then an ellipsis if any are left. */
function fitting(pieces: string[], room: number): string[] {
  let used = 0;
  const kept = pieces.filter((piece) => (used += piece.length) <= room);
  if (kept.length === pieces.length) return kept;
  return [...(kept.at(-1)?.trim() ? kept : kept.slice(0, -1)), "…"];
}

/** The whole words on either side of a span of some UTF-8, within its line. A long passage needs none. */
export function surroundings(text: Uint8Array, { start, end }: Span): Surroundings | undefined {
  const decode = (from: number, to: number) => decoder.decode(text.subarray(Math.max(from, 0), to));
  const words = (line = "") => Array.from(segmenter.segment(line), ({ segment }) => segment);
  const reach = ROOM * WIDEST;
  const { length } = decode(start, Math.min(end, start + reach));
  if (length > ROOM / 2) return undefined;
  const room = (ROOM - length) / 2;
  const before = fitting(
    words(
      decode(start - reach, start)
        .split("\n")
        .at(-1),
    ).reverse(),
    room,
  ).reverse();
  const after = fitting(words(decode(end, end + reach).split("\n")[0]), room);
  return { before: before.join(""), after: after.join("") };
}
