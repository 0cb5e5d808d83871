import { direction } from "../../reading/direction.ts";
import type { Span } from "../../reading/sheet.ts";
import { type Surroundings, surroundings } from "../../reading/surroundings.ts";
import type { Version } from "../../state/version.ts";
import { useAsync } from "../hooks.ts";

const LONGEST = 240;

/** Finds what stands around a version's passages, once its text has come. */
export function useSurroundings(version: Version): (span: Span) => Surroundings | undefined {
  const { value } = useAsync(
    async () => ({ version, text: new TextEncoder().encode(await version.text()) }),
    [version],
  );
  return (span) => (value?.version === version ? surroundings(value.text, span) : undefined);
}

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
