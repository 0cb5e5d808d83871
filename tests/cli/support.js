// What the command line's tests share.

import { writeFileSync } from "node:fs";
import { test as base, expect } from "../support/fixtures.js";

export const test = base.extend({
  /** Saves a file for this test and gives its path. */
  async save({}, use, testInfo) {
    await use((name, content) => {
      writeFileSync(testInfo.outputPath(name), content);
      return testInfo.outputPath(name);
    });
  },

  /** Runs `analyze` with any title aimed at a closed loopback port, unless the arguments name a wiki. */
  async analyze({ revtrust }, use) {
    await use((args, options) => {
      const wiki = args.includes("--api") ? [] : ["--api", "http://127.0.0.1:0/api.php"];
      return revtrust(["analyze", ...wiki, ...args.map(String)], options);
    });
  },

  /** The same, for a run that must succeed. It gives the JSON lines, parsed. */
  async reports({ analyze }, use) {
    await use(async (args, options) => {
      const { status, stdout, stderr } = await analyze([...args, "--format", "json"], options);
      expect(status, stderr).toBe(0);
      return jsonLines(stdout);
    });
  },
});

export const jsonLines = (text) => text.split("\n").filter(Boolean).map(JSON.parse);

/** A page whose every edit adds a sentence, under another name. */
export function growingPage(title, length) {
  const sentence = (at) => `Sentence number ${at} tells of ${title}.`;
  const text = (last) => Array.from({ length: last + 1 }, (_, at) => sentence(at)).join("\n");
  return { title, revisions: Array.from({ length }, (_, at) => ({ author: `Writer ${at % 9}`, text: text(at) })) };
}

/** The tables that a successful run prints, by the first word of their titles. */
export async function tables(revtrust, args) {
  const { status, stdout, stderr } = await revtrust([...args, "--format", "json"]);
  expect(status, stderr).toBe(0);
  return Object.fromEntries(jsonLines(stdout).map(({ table, rows }) => [table.split(/\W/)[0], rows]));
}
