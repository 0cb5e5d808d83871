// Turns the script in edits.txt into the history of the made-up example.
//
// A line that starts at the margin opens a revision: the time since the last one, the author and the edit summary.
// Each indented line is one change, with ¶ for a line break:
//
//   OLD => NEW             replaces text
//   ANCHOR >> TEXT         inserts after the anchor, with a space before a sentence
//   ANCHOR << TEXT         inserts before the anchor
//   cut FROM ... TO        removes everything from one anchor up to another
//   move START => ANCHOR   moves the paragraph that starts so to just before the anchor
//   page TEXT              replaces the whole page
//   undo N                 restores the text from before the last N revisions

import { readFileSync } from "node:fs";
import { exportXml } from "../scripts/export-xml.js";

export const EXAMPLE_TITLE = "Marrowick Light (made-up example)";

/** The authors of each class, as a wiki would list them. An export cannot carry that. */
export const EXAMPLE_GROUPS = JSON.parse(readFileSync(new URL("groups.json", import.meta.url), "utf8"));

const FIRST_SAVED = Date.parse("2021-03-04T09:12:00Z");
const MILLISECONDS = { m: 60_000, h: 3_600_000, d: 86_400_000 };

/** The example's revisions, oldest first, in the form that `exportXml` takes. */
export function exampleRevisions() {
  const revisions = [];
  for (const line of readFileSync(new URL("edits.txt", import.meta.url), "utf8").split(/\r?\n/)) {
    const last = revisions.at(-1);
    const heading = /^(\d+)([mhd]) (.+?): ?(.*)$/.exec(line);
    if (heading) {
      const [, gap, unit, author, comment] = heading;
      const time = (last?.time ?? FIRST_SAVED) + gap * MILLISECONDS[unit];
      revisions.push({ time, author, comment, text: last?.text ?? "" });
    } else if (line.startsWith("  ")) {
      last.text = change(last.text, line.trim().replaceAll("¶", "\n"), revisions);
    }
  }
  return revisions;
}

/** The example as an export file. */
export function exampleExport() {
  return exportXml([{ title: EXAMPLE_TITLE, revisions: exampleRevisions() }]);
}

function change(text, line, revisions) {
  const rules = [
    [/^page (.*)/s, (page) => page],
    [/^undo (\d+)/, (count) => revisions.at(-2 - count).text],
    [/^cut (.*) \.\.\. (.*)/s, (from, to) => text.slice(0, locate(text, from)) + text.slice(locate(text, to))],
    [/^move (.*) => (.*)/s, (start, anchor) => moveParagraph(text, start, anchor)],
    [/^(.*) => ?(.*)/s, (old, fresh) => replace(text, old, fresh)],
    [/^(.*) >> (.*)/s, (anchor, added) => replace(text, anchor, anchor + (/^\w/.test(added) ? " " : "") + added)],
    [/^(.*) << (.*)/s, (anchor, added) => replace(text, anchor, added + anchor)],
  ];
  const rule = rules.find(([pattern]) => pattern.test(line));
  if (!rule) throw new Error(`edits.txt: not a change: ${line}`);
  const [pattern, apply] = rule;
  return apply(...pattern.exec(line).slice(1));
}

function moveParagraph(text, start, anchor) {
  const from = locate(text, `\n\n${start}`);
  const paragraph = text.slice(from, text.indexOf("\n\n", from + 1));
  return replace(replace(text, paragraph, ""), anchor, paragraph + anchor);
}

function replace(text, old, fresh) {
  const at = locate(text, old);
  return text.slice(0, at) + fresh + text.slice(at + old.length);
}

function locate(text, anchor) {
  const at = text.indexOf(anchor);
  if (at < 0 || text.includes(anchor, at + 1)) throw new Error(`edits.txt: "${anchor}" must occur exactly once`);
  return at;
}
