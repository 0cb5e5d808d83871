// Programs and data that tests and benchmarks need but that the project does not hold.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import which from "which";
import { root } from "../../scripts/shell.js";

/** Something is not installed. Tests skip on it, and the message says how to get it. */
export class Missing extends Error {}

const PROGRAMS = {
  chromium: { names: ["chromium", "chromium-browser", "google-chrome"], debian: "chromium" },
  firefox: { names: ["firefox-esr", "firefox"], debian: "firefox-esr" },
  parallel: { names: ["parallel"], debian: "parallel" },
  time: { names: ["gtime", "time"], debian: "time" },
  jags: { names: ["jags"], debian: "jags" },
  php: { names: ["php"], debian: "php-cli php-sqlite3 php-intl" },
  xz: { names: ["xz"], debian: "xz-utils" },
};

/** The path of a program: $REVTRUST_CHROMIUM and the like, or else the one on PATH. */
export function program(name) {
  const { names, debian } = PROGRAMS[name];
  const setting = `REVTRUST_${name.toUpperCase()}`;
  const path = process.env[setting] ?? names.map((each) => which.sync(each, { nothrow: true })).find(Boolean);
  if (!path) throw new Missing(`${name} is not on PATH. Install it (Debian: apt install ${debian}) or set ${setting}.`);
  return path;
}

/** The directory of MediaWiki's code. */
export function mediawikiDirectory() {
  const path = process.env.REVTRUST_MEDIAWIKI ?? "/usr/share/mediawiki";
  if (existsSync(path)) return path;
  throw new Missing("MediaWiki was not found. Install 1.39 (Debian: apt install mediawiki) or set REVTRUST_MEDIAWIKI.");
}

/** The path of a file in the corpus of real histories. */
export function corpusPath(name) {
  const path = resolve(root, process.env.REVTRUST_CORPUS ?? "../shared/corpus", name);
  if (existsSync(path)) return path;
  throw new Missing(
    `the corpus has no ${name}. Set REVTRUST_CORPUS to a copy; docs/development.md says what it holds.`,
  );
}
