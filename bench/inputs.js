// The benchmarks' inputs as plain XML, kept in cargo's target directory between runs.

import { createHash } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from "node:fs";
import { basename, join } from "node:path";
import { exportPieces } from "../scripts/export-xml.js";
import { run, targetDirectory } from "../scripts/shell.js";
import { corpusPath, program } from "../tests/support/needs.js";

export const scratch = join(targetDirectory(), "bench");
mkdirSync(scratch, { recursive: true });

const CORPUS = {
  Stub: "samples/Economy_of_the_US_Virgin_Islands",
  Wisdom: "articles/Wisdom",
  Love: "articles/Love",
  Rocket: "articles/Rocket",
  Lincoln: "articles/Abraham_Lincoln",
  acewiki: "wikis/acewiki",
  ganwiki: "wikis/ganwiki",
  kswiki: "wikis/kswiki",
  Sociology: "topic/sociology-stub-history",
};

/** The path of a real history, unpacked. */
export function real(name) {
  const packed = corpusPath(`${CORPUS[name]}.xml.xz`);
  return cached(basename(packed, ".xz"), (file) => run(program("xz"), ["-dc", packed], { stdio: ["ignore", file] }));
}

/** The path of one of the cases in generate.js, at some size. */
export function generated({ name, pages }, size) {
  const recipe = readFileSync(new URL("generate.js", import.meta.url));
  const key = createHash("sha1").update(recipe).update(name).digest("hex").slice(0, 8);
  return cached(`generated-${key}-${size}.xml`, (file) => {
    for (const piece of exportPieces(pages(size))) writeSync(file, piece);
  });
}

function cached(name, write) {
  const path = join(scratch, name);
  if (!existsSync(path)) {
    const file = openSync(`${path}.part`, "w");
    write(file);
    closeSync(file);
    renameSync(`${path}.part`, path);
  }
  return path;
}
