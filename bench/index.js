// npm run bench [-- SECTION...]: times the product and prints Markdown tables. docs/speed.md describes the sections.

import { availableParallelism, cpus } from "node:os";
import { installBuildTools, installDebianPackages } from "../scripts/install.js";
import { fail } from "../scripts/shell.js";

installBuildTools();
installDebianPackages(["chromium", "jags", "parallel", "time", "xz-utils"]);
const { Missing } = await import("../tests/support/needs.js");
const sections = {
  ...(await import("./command-line.js")),
  ...(await import("./page.js")),
  ...(await import("./package.js")),
  ...(await import("./waiting.js")),
  ...(await import("./fetching.js")),
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(sections, name));
if (unknown) fail(`there is no section "${unknown}". The sections are: ${Object.keys(sections).join(", ")}`);

console.log(`${cpus()[0].model}, ${availableParallelism()} cores. Cells give wall time and peak memory.`);
for (const name of named.length > 0 ? named : Object.keys(sections)) {
  try {
    await sections[name]();
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    console.log(`SKIPPED: ${name}: ${error.message}`);
  }
}
