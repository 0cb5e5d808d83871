// Installs what the build and the tests need, where it is missing.

import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fail, output, root, run } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST_VERSION = "1.96.0";
const condaRust = join(homedir(), ".cache", "revtrust", "rust");

/** Installs the npm packages and a Rust toolchain that can build wasm, and puts that toolchain on PATH. */
export function installBuildTools() {
  installNpmPackages();
  installWasmToolchain();
}

function installNpmPackages() {
  const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) run("npm", ["ci", "--include=dev"]);
}

function hasWasmTarget() {
  return existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]) ?? "");
}

function installWasmToolchain() {
  if (hasWasmTarget()) return;
  // A half-made environment lacks the target, which micromamba links last.
  if (!existsSync(join(condaRust, "lib", "rustlib", WASM_TARGET))) {
    console.log(`Installing Rust's ${WASM_TARGET} target`);
    if (output("rustup", ["target", "add", WASM_TARGET]) !== undefined && hasWasmTarget()) return;
    if (output("micromamba", ["--version"]) === undefined) {
      fail(`Rust cannot build wasm here. Install rustup, then run: rustup target add ${WASM_TARGET}`);
    }
    const packages = ["rust", `rust-std-${WASM_TARGET}`].map((name) => `${name}=${CONDA_RUST_VERSION}`);
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", condaRust, "--channel", "conda-forge", ...packages]);
  }
  process.env.PATH = join(condaRust, "bin") + delimiter + process.env.PATH;
}

/** Installs Debian packages when run as root on Debian. Elsewhere it does nothing, and their users say what to get. */
export function installDebianPackages(packages) {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  const missing = packages.filter((name) => output("dpkg-query", ["-Wf", "${db:Status-Status}", name]) !== "installed");
  if (missing.length === 0) return;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], { env });
  run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...missing], { env });
}
