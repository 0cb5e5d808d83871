// The npm package in Node.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildPackage } from "../scripts/package.js";
import { corpusPath } from "../tests/support/needs.js";
import { sizes } from "./inputs.js";
import { timeJobs } from "./measure.js";
import { buildSite } from "./subjects.js";

export async function node() {
  buildSite();
  const entry = pathToFileURL(join(await buildPackage(), "index.js"));
  const script = (code) => (path) => {
    const start = `import { analyze, analyzeEach } from "${entry}"; const [, path, list] = process.argv;`;
    return [
      process.execPath,
      ["--input-type=module", "--eval", start + code, path, corpusPath("users/enwiki-admins.txt")],
    ];
  };
  const each = (rest) => script(`for (const report of analyzeEach(path, ${rest}));`);
  const jobs = {
    "`analyze`": script("analyze(path)"),
    "`analyzeEach`": each("{}"),
    "With `words`": each("{ words: true }"),
    "With `authors` and `removed`": each("{ authors: true, removed: true }"),
    "With the `paper` model": each(`{ model: "paper" }`),
    "With a user list": each(`{}, [{ class: "admin", names: fs.readFileSync(list, "utf8") }]`),
  };
  await timeJobs("Each feature of the npm package, with Node's start", jobs, sizes());
}
