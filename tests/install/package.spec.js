// The packed npm package, installed in an empty project outside the checkout.

import { build } from "esbuild";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exampleExport } from "../../example/index.js";
import { buildPackage } from "../../scripts/package.js";
import { root } from "../../scripts/shell.js";
import { expect, test } from "../support/fixtures.js";
import { capture } from "../support/product.js";

let cwd;

async function succeed(program, args) {
  const { status, stdout, stderr } = await capture(program, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return stdout.trim();
}

const write = (name, text) => writeFileSync(join(cwd, name), text);

test.beforeAll(async () => {
  cwd = mkdtempSync(join(tmpdir(), "revtrust-project-"));
  write("package.json", '{"type": "module"}');
  write("history.xml", exampleExport());
  const archive = await succeed("npm", ["pack", "--silent", await buildPackage()]);
  await succeed("npm", ["install", "--offline", `./${archive}`]);
});

test.afterAll(() => rmSync(cwd, { recursive: true }));

/** What must be equal. JSON holds the shortest decimal of each 32-bit figure, and JavaScript the figure itself. */
const figures = (json) => JSON.parse(json, (_, value) => (typeof value === "number" ? Math.fround(value) : value));

test("in Node it gives the command line's report", async ({ revtrust }) => {
  write(
    "node.js",
    `import { readFileSync } from "node:fs";
     import { analyze } from "revtrust";
     console.log(JSON.stringify(analyze(readFileSync("history.xml"), { words: true })[0]));`,
  );
  const expected = await revtrust(["analyze", join(cwd, "history.xml"), "--words", "--format", "json"]);
  expect(figures(await succeed(process.execPath, ["node.js"]))).toEqual(figures(expected.stdout));
});

test("through a bundler with no settings it runs in a browser", async ({ page }) => {
  write(
    "browser.js",
    `import { analyze } from "revtrust";
     window.count = (xml) => analyze(new TextEncoder().encode(xml))[0].revisions.length;`,
  );
  const { outputFiles } = await build({ entryPoints: [join(cwd, "browser.js")], bundle: true, write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  expect(await page.evaluate((xml) => window.count(xml), exampleExport())).toBe(
    exampleExport().match(/<revision>/g).length,
  );
  await expect(page.evaluate(() => window.count("not XML"))).rejects.toThrow(/export/);
});

test("its types accept right use and refuse wrong use", async () => {
  write(
    "typed.ts",
    `import { analyze, type Report } from "revtrust";
     const [report]: Report[] = analyze(new Uint8Array(), { model: "paper" }, [{ class: "admin", names: "A name" }]);
     export const mean: number = report.revisions[0].trust.mean;
     // @ts-expect-error
     analyze(new Uint8Array(), { model: "guess" });
     // @ts-expect-error
     export const title: number = report.title;`,
  );
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  await succeed(process.execPath, [tsc, "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "typed.ts"]);
});
