import type { Surroundings } from "#wasm";

import { direction } from "../../reading/direction.ts";

const LONGEST = 240;

export function Excerpt({ text, around }: { text: string; around?: Surroundings }) {
  const shown = text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text;
  const { before = "", after = "" } = around ?? {};
  return (
    <span class="excerpt" dir={direction(before + shown + after)}>
      {before}
      {before || after ? <strong>{shown}</strong> : shown}
      {after}
    </span>
  );
}
