// The benchmarks' inputs as plain XML, kept in cargo's target directory between runs.

import { createHash } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from "node:fs";
import { basename, join } from "node:path";
import { exportPieces } from "../scripts/export-xml.js";
import { run, targetDirectory } from "../scripts/shell.js";
import { corpusPath, program } from "../tests/support/needs.js";
import { GENERATED } from "./generate.js";

export const scratch = join(targetDirectory(), "bench");
mkdirSync(scratch, { recursive: true });

const CORPUS = {
  Stub: "samples/Economy_of_the_US_Virgin_Islands",
  Wisdom: "articles/Wisdom",
  Ethics: "articles/Ethics",
  Morality: "articles/Morality",
  Love: "articles/Love",
  Rocket: "articles/Rocket",
  Lincoln: "articles/Abraham_Lincoln",
  acewiki: "wikis/acewiki",
  ganwiki: "wikis/ganwiki",
  kswiki: "wikis/kswiki",
};

/** The path of a real history as it is distributed. */
export const packed = (name) => corpusPath(`${CORPUS[name]}.xml.xz`);

/** The path of a real history, unpacked. */
export function real(name) {
  const unpack = (file) => run(program("xz"), ["-dc", packed(name)], { stdio: ["ignore", file] });
  return cached(basename(packed(name), ".xz"), unpack);
}

/** The paths that every feature is timed on: a stub, a typical article, ten times that, a giant and a whole wiki. */
export function sizes() {
  const [tenfold] = GENERATED;
  return {
    Stub: real("Stub"),
    Wisdom: real("Wisdom"),
    "10 × Wisdom": generated(tenfold, tenfold.size),
    Lincoln: real("Lincoln"),
    acewiki: real("acewiki"),
  };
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
