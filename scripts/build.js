// npm run build [-- --quick] [-- --no-wasm]: writes the static site to dist/.

import { parseArgs } from "node:util";
import { installBuildTools } from "./install.js";
import { buildWasm } from "./wasm.js";

const { values } = parseArgs({
  options: { quick: { type: "boolean" }, "no-wasm": { type: "boolean" } },
});

installBuildTools();
if (!values["no-wasm"]) buildWasm(values);
const { buildSite } = await import("./site.js");
await buildSite(values);
console.log("Built dist/");
