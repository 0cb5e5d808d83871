// npm test [-- STEP...]: installs what is missing, then runs every check or the named ones.

import { installBuildTools, installDebianPackages } from "./install.js";
import { fail, run, runPackage } from "./shell.js";

const DEBIAN_PACKAGES = [
  ...["chromium", "firefox-esr", "fonts-dejavu-core", "jags", "parallel", "xz-utils"],
  ...["mediawiki", "php-cli", "php-sqlite3", "php-intl"],
];

const steps = {
  format() {
    run("cargo", ["fmt", "--all", "--check"]);
    runPackage("prettier", ["--check", "--log-level", "warn", "."]);
  },
  clippy() {
    run("cargo", ["clippy", "--workspace", "--all-targets", "--locked", "--", "-D", "warnings"]);
  },
  rust() {
    // The harness would swallow the lines that say which tests were skipped.
    run("cargo", ["test", "--workspace", "--exclude", "xtask", "--quiet", "--", "--nocapture"]);
  },
  build() {
    run(process.execPath, ["scripts/build.js"]);
  },
  // The types of the wasm module come from the build.
  lint() {
    runPackage("tsc", []);
    runPackage("eslint", ["--max-warnings", "0"]);
  },
  browser() {
    runPackage("playwright", ["test"]);
  },
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(steps, name));
if (unknown) fail(`there is no step "${unknown}". The steps are: ${Object.keys(steps).join(", ")}`);

installBuildTools();
installDebianPackages(DEBIAN_PACKAGES);
for (const name of named.length > 0 ? named : Object.keys(steps)) {
  console.log(`\n== ${name}`);
  const started = performance.now();
  steps[name]();
  console.log(`== ${name} passed in ${Math.round((performance.now() - started) / 1000)} s`);
}
