// npm run check:install: installs the command line outside the checkout, from a git URL and from packaged crates, and
// tries each copy. It sees only what is committed, and takes several minutes, so `npm test` leaves it out.
// Arguments go to `cargo install`; --debug is quicker.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { EXAMPLE_TITLE, exampleExport } from "../example/index.js";
import { cargoMetadata, root, run } from "./shell.js";

const cwd = mkdtempSync(join(tmpdir(), "revtrust-install-"));
process.once("exit", () => rmSync(cwd, { recursive: true }));
// Not the checkout's target directory, where cargo would mistake the checkout's stale crates for these.
const outside = { cwd, env: { ...process.env, CARGO_TARGET_DIR: join(cwd, "target") } };
const install = (...args) => run("cargo", ["install", ...args, ...process.argv.slice(2)], outside);
const crates = cargoMetadata().packages.filter(({ publish }) => publish === null);
const command = crates.find(({ targets }) =>
  targets.some(({ name, kind }) => name === "revtrust" && kind[0] === "bin"),
);

function check(installation) {
  const revtrust = (...args) =>
    execFileSync(join(cwd, installation, "bin", "revtrust"), args, { cwd, encoding: "utf8" });
  assert.match(revtrust("--help"), /analyze/);
  assert.match(revtrust("analyze", "--help"), /--model[^]*Examples/);
  for (const shell of ["bash", "zsh", "fish"]) assert.match(revtrust("completions", shell), /analyze/);
  writeFileSync(join(cwd, "history.xml"), exampleExport());
  const report = JSON.parse(revtrust("analyze", "./history.xml", "--format", "json"));
  assert.deepEqual([report.title, report.verdict.level], [EXAMPLE_TITLE, "risky_edit"]);
  console.log(`The copy installed ${installation.replace("-", " ")} works.`);
}

run("git", ["clone", "--quiet", root, "clone"], outside);
install("--git", pathToFileURL(join(cwd, "clone")).href, "--locked", "--root", "from-git", command.name);
check("from-git");

const selected = crates.flatMap(({ name }) => ["--package", name]);
run(
  "cargo",
  ["package", "--no-verify", "--exclude-lockfile", "--manifest-path", "clone/Cargo.toml", ...selected],
  outside,
);
const unpacked = ({ name, version }) => `${name}-${version}`;
for (const crate of crates) run("tar", ["-xzf", `target/package/${unpacked(crate)}.crate`], outside);
rmSync(join(cwd, "clone"), { recursive: true });
// The unpacked crates stand in for their published versions.
const patches = crates
  .filter((crate) => crate !== command)
  .flatMap((crate) => ["--config", `patch.crates-io.${crate.name}.path=${JSON.stringify(join(cwd, unpacked(crate)))}`]);
install("--path", unpacked(command), "--root", "from-crates", ...patches);
check("from-crates");
