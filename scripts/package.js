// Assembles the npm package from package/ and pkg/.

import { build } from "esbuild";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import typescript from "typescript";
import { cargoMetadata, root, targetDirectory } from "./shell.js";

/** Writes the package, ready for `npm pack` or `npm publish`, and gives its directory. */
export async function buildPackage() {
  const directory = join(targetDirectory(), "npm");
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory, { recursive: true });
  const entry = join(root, "package", "index.ts");
  await build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    target: "es2022",
    loader: { ".wasm": "binary" },
    outdir: directory,
  });
  const { outputText } = typescript.transpileDeclaration(readFileSync(entry, "utf8"), {});
  writeFileSync(join(directory, "index.d.ts"), outputText.replaceAll("../pkg/", "./"));
  for (const path of ["pkg/revtrust.d.ts", "LICENSE"]) {
    copyFileSync(join(root, path), join(directory, basename(path)));
  }
  copyFileSync(join(root, "docs", "package.md"), join(directory, "README.md"));
  const { version } = cargoMetadata().packages.find(({ name }) => name === "revtrust-wasm");
  const manifest = JSON.parse(readFileSync(join(root, "package", "package.json"), "utf8"));
  writeFileSync(join(directory, "package.json"), JSON.stringify({ ...manifest, version }, null, 2));
  return directory;
}
