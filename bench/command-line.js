// The command line: beside its peers, feature by feature, and as its input grows.

import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { join } from "node:path";
import { largestGap, writeJagsJob } from "../tests/support/jags.js";
import { corpusPath, program } from "../tests/support/needs.js";
import { GENERATED } from "./generate.js";
import { generated, packed, real, scratch, sizes } from "./inputs.js";
import { both, fileSize, ratio, table, time, timeJobs, timeProgram } from "./measure.js";
import { command, timeAnalysis, timeWikiwho } from "./subjects.js";

async function besideWikiwho(title, names) {
  command();
  const row = table(title, "Input", "XML", "revtrust", "wikiwho", "Faster by", "In CPU time", "Smaller by");
  for (const name of names) {
    const path = real(name);
    const [ours, theirs] = [await timeAnalysis(path), await timeWikiwho(path)];
    row(
      name,
      fileSize(path),
      both(ours),
      both(theirs),
      ratio(theirs.seconds, ours.seconds),
      ratio(theirs.cpuSeconds, ours.cpuSeconds),
      ratio(theirs.bytes, ours.bytes),
    );
  }
}

export const peers = () => besideWikiwho("The whole analysis, beside wikiwho", ["Lincoln", "Rocket", "acewiki"]);

export const others = () =>
  besideWikiwho("Other histories, beside wikiwho", ["Ethics", "Morality", "Love", "Wisdom", "kswiki", "ganwiki"]);

export async function sampler() {
  const draws = 10_000;
  const args = [
    "analyze",
    real("Wisdom"),
    "--model",
    "paper",
    "--draws",
    `${draws}`,
    "--jobs",
    "1",
    "--format",
    "json",
  ];
  const { revisions } = JSON.parse(execFileSync(command(), args, { maxBuffer: Infinity }));
  const means = writeJagsJob(scratch, revisions, draws);
  const row = table(
    "The paper's model, beside JAGS",
    "Input",
    "Versions",
    "Draws",
    "revtrust",
    "JAGS",
    "Faster by",
    "In CPU time",
    "Largest gap in a mean",
  );
  const [ours, theirs] = [
    await timeProgram(command(), args),
    await timeProgram(program("jags"), ["job.cmd"], { cwd: scratch }),
  ];
  const gap = largestGap(revisions, means()).toFixed(3);
  row(
    "Wisdom",
    revisions.length,
    draws,
    time(ours),
    time(theirs),
    ratio(theirs.seconds, ours.seconds),
    ratio(theirs.cpuSeconds, ours.cpuSeconds),
    gap,
  );
}

export async function growth() {
  command();
  const row = table(
    "Ten times the input",
    "What grows",
    "To",
    "XML",
    "A tenth",
    "The whole",
    "Time grows",
    "Memory grows",
  );
  for (const each of GENERATED) {
    const paths = [each.size / 10, each.size].map((size) => generated(each, size));
    const [tenth, whole] = [await timeAnalysis(paths[0]), await timeAnalysis(paths[1])];
    const grows = [ratio(whole.seconds, tenth.seconds), ratio(whole.bytes, tenth.bytes)];
    row(each.name, each.size.toLocaleString("en"), fileSize(paths[1]), both(tenth), both(whole), ...grows);
  }
}

export function research() {
  const job = (words, out) => [
    `\`${words}\``,
    (path) => [command(), [...words.split(" "), path, ...(out ? ["--out", join(scratch, out)] : [])]],
  ];
  const jobs = [
    job("graph", "out"),
    job("train risk", "out.risk"),
    job("train survival", "out.json"),
    ...["risk", "survival", "labels", "ablation"].map((experiment) => job(`evaluate ${experiment}`)),
  ];
  // A stub has too few edits to fit or score anything.
  const inputs = Object.entries(sizes()).filter(([name]) => name !== "Stub");
  command();
  return timeJobs("Graphs, training and evaluation", Object.fromEntries(jobs), Object.fromEntries(inputs));
}

export async function dumps() {
  const files = ["acewiki", "ganwiki", "kswiki"].map(real);
  const analyze = [command(), "analyze", "--jobs", "1", "--format", "json"];
  const ways = {
    "One process, one thread": [...analyze, ...files],
    "One process, all cores": [...analyze.toSpliced(2, 2), ...files],
    "GNU parallel, a process for each file": [
      program("parallel"),
      "--keep-order",
      "--quote",
      ...analyze,
      ":::",
      ...files,
    ],
  };
  const row = table("Three wikis' dumps", "Run as", "Time", "Lines", "SHA-1 of the output");
  for (const [way, [path, ...args]] of Object.entries(ways)) {
    const output = execFileSync(path, args, { maxBuffer: Infinity, stdio: ["ignore", "pipe", "ignore"] });
    const lines = output.reduce((count, byte) => count + (byte === 10), 0);
    row(way, time(await timeProgram(path, args)), lines, hash("sha1", output).slice(0, 8));
  }
}

export function features() {
  const analyze =
    (...options) =>
    (path) => [command(), ["analyze", path, "--jobs", "1", ...options]];
  const onePage = (job) => (path, name) => (name === "acewiki" ? undefined : job(path));
  command();
  const jobs = {
    "Reading the file (`wc -l`)": (path) => ["wc", ["-l", path]],
    "`analyze`": analyze(),
    "`--format json --words`": analyze("--format", "json", "--words"),
    "`--format json --authors --removed`": analyze("--format", "json", "--authors", "--removed"),
    "`--format csv`": analyze("--format", "csv"),
    "`--model paper`": analyze("--model", "paper"),
    "`--admins FILE`": analyze("--admins", corpusPath("users/enwiki-admins.txt")),
    "`--plot FILE.svg`": onePage(analyze("--plot", join(scratch, "plot.svg"))),
    "`analyze` on all cores": (path) => [command(), ["analyze", path]],
  };
  return timeJobs("Each feature of the command line", jobs, sizes());
}

export function unpacking() {
  const inputs = Object.fromEntries(["Wisdom", "Lincoln", "acewiki"].map((name) => [name, packed(name)]));
  command();
  const jobs = {
    "Unpacking alone (`xz -dc`)": (path) => [program("xz"), ["-dc", path]],
    "`analyze`": (path) => [command(), ["analyze", path, "--jobs", "1"]],
  };
  return timeJobs("Files packed with xz", jobs, inputs);
}
