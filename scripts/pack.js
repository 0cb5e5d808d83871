// npm run pack: builds the wasm module and writes the npm package's archive to the top of the checkout.

import { installBuildTools } from "./install.js";
import { run } from "./shell.js";
import { buildWasm } from "./wasm.js";

installBuildTools();
buildWasm({ quick: false });
const { buildPackage } = await import("./package.js");
run("npm", ["pack", await buildPackage()]);
