// The packed npm package, installed in an empty project outside the checkout.

import { build } from "esbuild";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { exampleExport } from "../../example/index.js";
import { exportXml } from "../../scripts/export-xml.js";
import { buildPackage } from "../../scripts/package.js";
import { root } from "../../scripts/shell.js";
import { corpus, expect, test } from "../support/fixtures.js";
import { exportChunks, growing, withParents } from "../support/histories.js";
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

/** Runs the body of a function in Node, beside the package, and gives what it returns. */
async function inNode(body, flags = []) {
  write(
    "node.js",
    `import { readFileSync } from "node:fs";
     import { analyze, analyzeEach } from "revtrust";
     const refusal = (run) => { try { run(); } catch (error) { return error.message; } };
     console.log(JSON.stringify((() => { ${body} })()));`,
  );
  return JSON.parse(await succeed(process.execPath, [...flags, "node.js"]));
}

const pageOf = (title, count = 3) => ({ title, revisions: growing(count) });

test("in Node it gives the command line's report, from bytes or a path, packed or not", async ({ revtrust }) => {
  write("history.xml.gz", gzipSync(exampleExport()));
  const { stdout } = await revtrust(["analyze", join(cwd, "history.xml"), "--words", "--format", "json"]);
  const reports = await inNode(`const options = { words: true };
    return [...analyze(readFileSync("history.xml"), options), ...analyzeEach("history.xml.gz", options)];`);
  expect(reports).toEqual([JSON.parse(stdout), JSON.parse(stdout)]);
});

test("a 7z file, which needs seeking, is read from its path", async () => {
  const path = JSON.stringify(corpus("samples/Cube_mapping.xml.7z"));
  expect(await inNode(`return analyze(${path}).map(({ title }) => title);`)).toEqual(["Cube mapping"]);
});

test("analyzeEach reads a dump that is larger than the module's memory", async () => {
  const padded = (revision) => ({ ...revision, text: `${revision.text}\n${"-".repeat(50_000)}` });
  const pages = Array.from({ length: 600 }, (_, at) => ({ title: `Page ${at}`, revisions: growing(2).map(padded) }));
  write("dump.xml", exportXml(pages));
  const within16MiB = ["--wasm-max-mem-pages=256"];
  const titles = await inNode(`return Array.from(analyzeEach("dump.xml"), ({ title }) => title);`, within16MiB);
  expect(titles).toEqual(pages.map(({ title }) => title));
  expect(await inNode(`return refusal(() => analyze("dump.xml"));`, within16MiB)).toContain("unreachable");
});

test("chunks join, a missing one is warned of, and scattered ones are never passed off as pages", async () => {
  const chunk = exportChunks(exportXml([pageOf("Gulls", 9)]));
  write("a.xml", chunk(0, 3));
  write("b.xml", chunk(3, 6));
  write("c.xml", chunk(6));
  write("other.xml", exportXml([pageOf("Terns")]));
  const found = await inNode(`const warnings = [];
    const options = { onWarning: (message) => warnings.push(message) };
    const sizes = (reports) => Array.from(reports, ({ revisions }) => revisions.length);
    return {
      anyOrder: sizes(analyze(["c.xml", "other.xml", "a.xml", "b.xml"], options)),
      adjacent: sizes(analyzeEach(["c.xml", "a.xml", "b.xml", "other.xml"], options)),
      gaps: [analyze, analyzeEach].flatMap((call) => sizes(call(["a.xml", "c.xml"], options))),
      scattered: refusal(() => [...analyzeEach(["a.xml", "other.xml", "b.xml"])]),
      warnings,
    };`);
  const warning = 'a chunk of "Gulls" may be missing: revision 7 builds on one that is in none of the files';
  expect(found).toEqual({
    anyOrder: [9, 3],
    adjacent: [9, 3],
    gaps: [6, 6],
    scattered: expect.stringContaining('b.xml: other pages stand between the chunks of "Gulls"'),
    warnings: [warning, warning],
  });
});

test("bad input is refused with its cause, before any report", async () => {
  write("latest.xml", withParents(exportXml([pageOf("Gulls", 1), pageOf("Terns", 1), pageOf("Auks", 1)])));
  write("cut.xml", exampleExport().slice(0, 50_000));
  const calls = `[["latest.xml"], ["cut.xml"], ["history.xml", { word: true }], [new Blob()], [7]]`;
  expect(await inNode(`return ${calls}.map((call) => refusal(() => analyzeEach(...call).next()));`)).toEqual(
    [/only the current revision/, /^cut\.xml: the file is truncated/, /^unknown field `word`/, /worker/, /must be/].map(
      (cause) => expect.stringMatching(cause),
    ),
  );
});

test("through a bundler with no settings it runs in a browser, and reads a Blob in a worker", async ({ page }) => {
  write(
    "browser.js",
    `import { analyze, analyzeEach } from "revtrust";
     self.count = (xml) => analyze(new TextEncoder().encode(xml))[0].revisions.length;
     self.onmessage = ({ data }) => postMessage(analyzeEach(data).next().value.revisions.length);`,
  );
  const { outputFiles } = await build({ entryPoints: [join(cwd, "browser.js")], bundle: true, write: false });
  const [script, xml] = [outputFiles[0].text, exampleExport()];
  const revisions = xml.match(/<revision>/g).length;
  await page.addScriptTag({ content: script });
  expect(await page.evaluate((xml) => window.count(xml), xml)).toBe(revisions);
  await expect(page.evaluate(() => window.count("not XML"))).rejects.toThrow(/export/);

  function inWorker([script, xml]) {
    const worker = new Worker(URL.createObjectURL(new Blob([script])));
    worker.postMessage(new Blob([xml]));
    return new Promise(
      (resolve) => (worker.onmessage = worker.onerror = (event) => resolve(event.data ?? event.message)),
    );
  }
  expect(await page.evaluate(inWorker, [script, xml])).toBe(revisions);
});

test("its types accept right use and refuse wrong use", async () => {
  write(
    "typed.ts",
    `import { analyze, analyzeEach, type Report } from "revtrust";
     const [report]: Report[] = analyze(new Uint8Array(), { model: "paper" }, [{ class: "admin", names: "A name" }]);
     export const mean: number = report.revisions[0].trust.mean;
     for (const each of analyzeEach(["a.xml", "b.xml"], { words: true, onWarning: (message) => message.length })) {
       each satisfies Report;
     }
     // @ts-expect-error
     analyze(new Uint8Array(), { model: "guess" });
     // @ts-expect-error
     export const title: number = report.title;`,
  );
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  await succeed(process.execPath, [tsc, "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "typed.ts"]);
});
