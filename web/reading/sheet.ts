// The text on show, with the way from any place in it to the wikitext and back.
//
// Shading splits text nodes, so a place is kept as its distance from the start of all the text, which does not change.

import type { Shade } from "#wasm";

import { shade } from "../bookmarklet/shade.ts";
import type { Version } from "../state/version.ts";
import { inSlices } from "./slices.ts";

/** Part of the wikitext, in UTF-8 bytes. */
export interface Span {
  start: number;
  end: number;
}

/** A word's trust gives it one level of shade for each of these that it is below. */
export const THRESHOLDS = [0.85, 0.7, 0.5];

interface Word {
  from: number;
  to: number;
  source: Span;
}

export function allText(root: Node): Text[] {
  const [walker, nodes] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), [] as Text[]];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

function startsOf(root: Node): Map<Text, number> {
  let end = 0;
  return new Map(allText(root).map((node) => [node, (end += node.length) - node.length]));
}

export class Sheet {
  readonly #words: Word[] = [];

  /** `placed` is what the worker made of the texts of `nodes`. */
  constructor(
    readonly root: HTMLElement,
    readonly revision: number,
    private readonly nodes: Text[],
    private readonly placed: Uint32Array,
  ) {
    const starts = startsOf(root);
    const nodeStarts = nodes.map((node) => starts.get(node) ?? 0);
    for (let at = 0; at < placed.length; at += 5) {
      const [node = 0, from = 0, to = 0, start = 0, end = 0] = placed.subarray(at, at + 5);
      const offset = nodeStarts[node] ?? 0;
      this.#words.push({ from: offset + from, to: offset + to, source: { start, end } });
    }
  }

  /** Marks the doubtful passages, and every word by its trust if asked, until `signal` aborts. */
  async shade(version: Version, everyWord: boolean, signal: AbortSignal): Promise<void> {
    const thresholds = new Float32Array(everyWord ? THRESHOLDS : []);
    const shades = await version.ask((article) => article.shades(this.placed, thresholds));
    const undo: (() => void)[] = [];
    signal.addEventListener("abort", () => undo.forEach((step) => step()));
    const { nodes } = this;
    const decorate = (mark: HTMLElement, { level, passage }: Shade) => {
      if (level > 0) mark.classList.add(`level-${level}`);
      if (passage !== null) mark.classList.add("doubtful");
    };
    function* steps() {
      for (const ofNode of Map.groupBy(shades, ({ node }) => node).values())
        yield undo.push(shade(nodes, ofNode, decorate));
    }
    await inSlices(steps(), signal);
  }

  #offset(node: Node, offset: number): number {
    const before = new Range();
    before.setStart(this.root, 0);
    before.setEnd(node, offset);
    return before.toString().length;
  }

  /** The wikitext of the words that a selection or a caret touches. */
  spanOf(range: Range): Span | undefined {
    const [from, to] = [
      this.#offset(range.startContainer, range.startOffset),
      this.#offset(range.endContainer, range.endOffset),
    ];
    if (range.collapsed) {
      // Spaces in a row show as one, and a click just after them leaves the caret after the first.
      const unseen = /^ ( *)/.exec(range.startContainer.textContent?.slice(range.startOffset - 1) ?? "")?.[1] ?? "";
      const caret = from + unseen.length;
      return this.#words.findLast((word) => word.from <= caret && caret <= word.to)?.source;
    }
    const touched = this.#words.filter((word) => word.to > from && word.from < to).map(({ source }) => source);
    if (touched.length === 0) return undefined;
    return touched.reduce((a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) }));
  }

  /** Where some wikitext is shown. A reference inside it is shown apart, so there may be several places. */
  rangesOf({ start, end }: Span): Range[] {
    const runs: { from: number; to: number }[] = [];
    let run: { from: number; to: number } | undefined;
    for (const { from, to, source } of this.#words) {
      if (source.end <= start || source.start >= end) run = undefined;
      else if (run) run.to = to;
      else runs.push((run = { from, to }));
    }
    const starts = [...startsOf(this.root)];
    return runs.map(({ from, to }) => {
      const range = new Range();
      const [first, last] = [starts.findLast(([, at]) => at <= from), starts.findLast(([, at]) => at < to)];
      if (first) range.setStart(first[0], from - first[1]);
      if (last) range.setEnd(last[0], to - last[1]);
      return range;
    });
  }
}
