// Timing programs, and printing what was found as Markdown.

import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { program } from "../tests/support/needs.js";
import { scratch } from "./inputs.js";

/** A run is made at least twice, since the first may find the caches cold, and then until either limit is reached. */
const RUNS = 5;
const ENOUGH_SECONDS = 5;

/** The quickest of a few runs of `once`, which gives `{seconds}` and more. Other load only ever adds time. */
export async function best(once) {
  const runs = [await once()];
  do runs.push(await once());
  while (runs.length < RUNS && runs.reduce((sum, { seconds }) => sum + seconds, 0) < ENOUGH_SECONDS);
  return runs.sort((a, b) => a.seconds - b.seconds)[0];
}

/** A program's `{seconds, cpuSeconds, bytes}`: wall time, processor time and peak resident memory. */
export function timeProgram(path, args, { cwd } = {}) {
  const log = join(scratch, "time.txt");
  return best(() => {
    const started = performance.now();
    const timed = ["--format=%U %S %M", `--output=${log}`, path, ...args];
    const { status, stderr } = spawnSync(program("time"), timed, { cwd, stdio: ["ignore", "ignore", "pipe"] });
    const seconds = (performance.now() - started) / 1000;
    if (status !== 0) throw new Error(`${path} ${args.join(" ")} failed:\n${stderr}`);
    const [user, system, kilobytes] = readFileSync(log, "utf8").split(" ").map(Number);
    return { seconds, cpuSeconds: user + system, bytes: kilobytes * 1024 };
  });
}

const rounded = (number) =>
  number.toLocaleString(
    "en",
    number < 100 ? { maximumSignificantDigits: 2 + (number >= 1) } : { maximumFractionDigits: 0 },
  );

export const time = ({ seconds }) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${rounded(seconds)} s`);
export const memory = ({ bytes }) => `${rounded(bytes / 1e6)} MB`;
export const both = (run) => `${time(run)}, ${memory(run)}`;
export const ratio = (more, less) => `${(more / less).toFixed(1)}×`;
export const fileSize = (path) => memory({ bytes: statSync(path).size });

/** Prints a table of each job on each input. A job turns an input's path and name into a program and its arguments. */
export async function timeJobs(title, jobs, inputs) {
  const row = table(title, "Feature", ...Object.keys(inputs));
  for (const [feature, job] of Object.entries(jobs)) {
    const cells = [];
    for (const [name, path] of Object.entries(inputs)) {
      const run = job(path, name);
      cells.push(run ? both(await timeProgram(...run)) : "");
    }
    row(feature, ...cells);
  }
}

/** Prints a table's head, and gives a function that prints a row. */
export function table(title, ...columns) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  console.log(`|${columns.map((_, at) => (at === 0 ? "---" : "--:")).join("|")}|`);
  return row;
}
