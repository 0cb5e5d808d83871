// The programs under measurement. Each is built or installed when first used, and timed once for each input.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { run } from "../scripts/shell.js";
import { buildCommand } from "../tests/support/product.js";
import { timeProgram } from "./measure.js";

const WIKIWHO_VERSION = "0.3.6";

function remembered(compute) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

/** The path of the release build of `revtrust`. */
export const command = remembered(() => buildCommand({ release: true }));

/** Builds dist/ and pkg/. */
export const buildSite = remembered(() => run(process.execPath, ["scripts/build.js"], { stdio: ["ignore", 2, 2] }));

/** Times the whole default analysis on one thread, with the report of every word, which is what wikiwho writes. */
export function timeAnalysis(path, ...options) {
  return timeProgram(command(), ["analyze", path, "--jobs", "1", "--format", "json", "--words", ...options]);
}

/** Times wikiwho on one thread. Like ours, its output is thrown away. */
export const timeWikiwho = remembered((path) => {
  const prefix = join(homedir(), ".cache", "revtrust", "peers");
  const wikiwho = join(prefix, "bin", "wikiwho-cli");
  if (!existsSync(wikiwho))
    run("cargo", ["install", `wikiwho@${WIKIWHO_VERSION}`, "--features", "cli", "--root", prefix]);
  return timeProgram(wikiwho, [path, "--quiet", "--jobs", "1"]);
});
