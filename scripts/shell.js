// Running other programs. This file and install.js use no packages, because they run before any are installed.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The top of the checkout. */
export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the checkout, showing its output, and ends this process if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (status !== 0) fail(`${[program, ...args].join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs a program from node_modules. */
export function runPackage(program, args) {
  run("npm", ["exec", "--no", "--", program, ...args]);
}

/** What cargo knows of the workspace. */
export function cargoMetadata() {
  return JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version=1"]));
}

/** The directory that cargo builds into. */
export function targetDirectory() {
  return cargoMetadata().target_directory;
}

/** Ends this process with a message. */
export function fail(message) {
  console.error(`revtrust: ${message}`);
  process.exit(1);
}
