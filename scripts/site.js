// Writes dist/ from index.html, web/ and pkg/.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { exampleExport } from "../example/index.js";
import { fail, root } from "./shell.js";
import { wasmModule } from "./wasm.js";

export const dist = join(root, "dist");

const MEDIA_TYPES = { ".wasm": "application/wasm", ".js": "text/javascript", ".gz": "application/gzip" };

export async function buildSite({ quick }) {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  // Classic scripts, because browsers load no modules from file://.
  const options = { absWorkingDir: root, bundle: true, format: "iife", target: "es2022", minify: !quick };
  const bookmarklet = await build({
    ...options,
    entryPoints: ["./web/bookmarklet/wiki-end.ts"],
    minify: true,
    write: false,
  });
  const define = {
    BOOKMARKLET_CODE: JSON.stringify(bookmarklet.outputFiles[0].text),
    MODULE_HASH: JSON.stringify(createHash("sha256").update(readFileSync(wasmModule)).digest("hex").slice(0, 16)),
  };
  await build({ ...options, entryPoints: { app: "./web/main.tsx", worker: "./web/worker.ts" }, define, outdir: dist });
  copyFileSync(wasmModule, join(dist, "revtrust.wasm"));
  copyFileSync(join(root, "index.html"), join(dist, "index.html"));
  writeFileSync(join(dist, "example.xml.gz"), gzipSync(exampleExport(), { level: 9 }));
  writeFileSync(join(dist, "revtrust-offline.html"), offlinePage());
}

/** The page as one file. The app reads its assets through their links, so it needs no other way to find them. */
function offlinePage() {
  const read = (name) => readFileSync(join(dist, name));
  const dataUrl = (name) => `data:${MEDIA_TYPES[extname(name)]};base64,${read(name).toString("base64")}`;
  const replacements = [
    [/<html\b/g, () => "<html data-offline"],
    [/(?<=<link\s[^>]*href=")(revtrust\.wasm|worker\.js|example\.xml\.gz)(?=")/g, dataUrl],
    [/<link\s[^>]*href="app\.css"[^>]*>/g, () => `<style>${read("app.css")}</style>`],
    // An inline script cannot be deferred, so it moves to the end. esbuild has escaped any "</script" in it.
    [/<script\s[^>]*src="app\.js"[^>]*><\/script>/g, () => ""],
    [/<\/body>/g, () => `<script>${read("app.js")}</script></body>`],
  ];
  return replacements.reduce((html, [pattern, replacement]) => {
    if (html.search(pattern) < 0) fail(`index.html has nothing that matches ${pattern}`);
    return html.replace(pattern, replacement);
  }, read("index.html").toString());
}
