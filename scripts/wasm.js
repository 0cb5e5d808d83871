// Compiles crates/wasm into pkg/: the module, its JavaScript glue and its TypeScript types.

import { join } from "node:path";
import { WASM_TARGET } from "./install.js";
import { root, run, runPackage, targetDirectory } from "./shell.js";

export const wasmModule = join(root, "pkg", "revtrust_bg.wasm");

/** Tuned for the gzipped size: copies of one generic function pack well when they stay alike and stand side by side. */
const SHRINK = ["-Os", "--skip-pass=inlining-optimizing", "--reorder-functions-by-name"];

/** A quick build is incremental and skips wasm-opt, so it is larger and slower. */
export function buildWasm({ quick }) {
  const [profile, folder] = quick ? ["dev", "debug"] : ["wasm", "wasm"];
  run("cargo", ["build", "--package", "revtrust-wasm", "--target", WASM_TARGET, "--profile", profile]);
  const compiled = join(targetDirectory(), WASM_TARGET, folder, "revtrust_wasm.wasm");
  run("cargo", ["run", "--quiet", "--package", "xtask", "--profile", "xtask", "--", compiled, "pkg"]);
  if (!quick) runPackage("wasm-opt", [...SHRINK, "--strip-debug", "--strip-producers", wasmModule, "-o", wasmModule]);
}
