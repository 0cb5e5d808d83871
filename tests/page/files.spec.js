import { gzipSync } from "node:zlib";
import { exampleExport } from "../../example/index.js";
import { exportXml } from "../../scripts/export-xml.js";
import { chromiumOptions } from "../support/product.js";
import {
  button,
  corpus,
  curve,
  EXAMPLE_TITLE,
  expect,
  exportChunks,
  exportedReport,
  exportFile,
  file,
  finished,
  growing,
  link,
  need,
  openExample,
  openFiles,
  openTab,
  test,
  verdict,
  withParents,
} from "./helpers.js";

const example = file("example.xml", exampleExport());
const commandReport = async (revtrust, args, input) =>
  JSON.parse((await revtrust(["analyze", "--format=json", "--words", ...args], { input })).stdout);

test("a dropped file gives the command line's report, under both models", async ({ page, appUrl, revtrust }) => {
  await page.goto(appUrl);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "example.xml"));
    return transfer;
  }, exampleExport());
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await finished(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(EXAMPLE_TITLE);

  const expected = await commandReport(revtrust, ["-"], exampleExport());
  expect(await exportedReport(page)).toEqual(expected);
  await expect(page.locator(".trust strong")).toHaveText(`${Math.round(expected.trust.mean * 100)}%`);
  await openTab(page, "Models");
  expect(await exportedReport(page)).toEqual(await commandReport(revtrust, ["--model=paper", "-"], exampleExport()));
});

test("Lincoln can be stopped, and then gives the command line's report", async ({ page, appUrl, revtrust }) => {
  test.slow();
  const path = corpus("articles/Abraham_Lincoln.xml.xz");
  await openFiles(page, appUrl, path);
  await expect(page.locator(".working")).toContainText("Reading the file");
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped before there was anything to show.")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);

  await button(page, "Continue").click();
  await finished(page, 240_000);
  const [shown, expected] = [await exportedReport(page), await commandReport(revtrust, [path])];
  expect(shown.trust).toEqual(expected.trust);
  expect(JSON.stringify(shown) === JSON.stringify(expected)).toBe(true);
});

test("bzip2 and 7z files open", async ({ page, appUrl }) => {
  for (const name of ["David_Siegel.xml.bz2", "Cube_mapping.xml.7z"]) {
    await openFiles(page, appUrl, corpus(`samples/${name}`));
    await finished(page);
    await expect(page.locator(".source")).toContainText(name);
  }
});

test("chunks join in any order, packed or not", async ({ page, appUrl }) => {
  await openFiles(page, appUrl, example);
  await finished(page);
  const whole = await exportedReport(page);

  const chunk = exportChunks(exampleExport());
  await openFiles(page, appUrl, [file("b.xml.gz", gzipSync(chunk(50))), file("a.xml", chunk(0, 60))]);
  await finished(page);
  expect(await exportedReport(page)).toEqual(whole);
  await expect(page.getByText("may be missing")).toBeHidden();

  await openFiles(page, appUrl, [file("a.xml", chunk(0, 60)), file("c.xml", chunk(80))]);
  await expect(page.getByText("may be missing: revision 81 builds on")).toBeVisible();
});

test("a dump lists its pages to choose from and to compare", async ({ page, appUrl }) => {
  const pages = ["Gulls", "Terns", "Auks"].map((title, at) => ({ title, revisions: growing(5 + at) }));
  await openFiles(page, appUrl, exportFile(...pages));
  await expect(page.getByRole("heading", { name: "Choose one of 3 pages" })).toBeVisible();
  await page.getByLabel("Filter by title").fill("ter");
  await expect(link(page, "Gulls")).toBeHidden();
  await link(page, "Terns").click();
  await finished(page);
  await expect(curve(page)).toHaveAttribute("aria-valuemax", "6");
  await expect(verdict(page)).toBeVisible();

  await button(page, "Compare").click();
  await button(page, "Another page of this file").click();
  await link(page, "Auks").click();
  await expect(page.locator("#comparison")).toContainText("7 of 7 versions");

  await page.reload();
  await expect(page.getByText("Open export.xml again.")).toBeVisible();
});

test("a page with only its latest revision opens if the rest of the dump has histories", async ({ page, appUrl }) => {
  const pages = [5, 1].map((count) => ({ title: `With ${count}`, revisions: growing(count) }));
  await openFiles(page, appUrl, file("dump.xml", withParents(exportXml(pages))));
  await link(page, "With 1").click();
  await expect(page.locator("#coverage")).toContainText("The history starts before the first revision given");
});

test("a revision that is longer than what is read ahead is read whole", async ({ page, appUrl }) => {
  const revisions = growing(3).map((revision) => ({ ...revision, text: `${"&".repeat(1_500_000)}\n${revision.text}` }));
  await openFiles(page, appUrl, exportFile({ title: "Long", revisions }));
  await expect(verdict(page)).toBeVisible();
  const start = revisions[2].text.indexOf("marker2x");
  expect((await exportedReport(page)).words.at(-2)).toMatchObject({ text: "marker2x", start });
});

test("a stub dump is marked as estimated", async ({ page, appUrl }) => {
  const stub = exampleExport().replace(/(<text bytes="\d+")[^>]*>[^<]*<\/text>/g, "$1 />");
  await openFiles(page, appUrl, file("stub.xml", stub));
  await finished(page);
  await expect(page.locator(".trust")).toContainText("estimated from sizes");
  await expect(page.locator("#coverage")).toContainText("No text is available");
  await expect(page.locator("#text")).toContainText("The text of this version is not available.");
});

test("author classes come from lists, or from the wiki", async ({ page, appUrl, wikiProxy }) => {
  const named = exampleExport().replace("<dbname>", `<base>${wikiProxy.articleUrl("Main Page")}</base><dbname>`);
  await openFiles(page, appUrl, file("example.xml", named));
  await finished(page);
  await expect(page.locator("#coverage")).toContainText("It is not known which authors are administrators");
  await link(page, "Add author classes").click();

  await page.getByLabel("List of bots").setInputFiles(example);
  await expect(page.getByRole("alert")).toContainText("one name a line");
  await page.getByLabel("List of bots").setInputFiles(file("bots.txt", "\ufeffUser:Invented_Auk\r\n\r\n"));
  await expect(page.locator("#contributors")).toContainText("Invented Auk (bot)");
  await expect(page.locator("#coverage")).not.toContainText("It is not known");
  expect(wikiProxy.requests).toEqual([]);

  await page.getByRole("button", { name: "Look them up" }).click();
  await expect(page.locator("#contributors")).toContainText("Imaginary Ibis (administrator)");
});

test("a listed name matches however its accents are written, and until then classes are not counted", async ({
  page,
  appUrl,
}) => {
  const revisions = growing(4).map((revision) => ({ ...revision, author: "Zoë Madeup" }));
  await openFiles(page, appUrl, exportFile({ title: "Gulls", revisions }));
  await openTab(page, "Models");
  await expect(page.locator("#statistics")).toContainText("administratorsNot known");
  await openTab(page, "Contributors");
  await page.getByLabel("List of administrators").setInputFiles(file("admins.txt", Buffer.from("Zoë", "latin1")));
  await expect(page.getByRole("alert")).toContainText("admins.txt is not UTF-8 text");
  await page.getByLabel("List of administrators").setInputFiles(file("admins.txt", "Zoë Madeup".normalize("NFD")));
  await openTab(page, "Models");
  await expect(page.locator("#statistics")).toContainText("administrators100.0%");
});

test("bad files get a message that names the cause", async ({ page, appUrl }) => {
  const latestOnly = exportXml([{ title: "Gulls", revisions: growing(1) }]).replace(
    "<timestamp>",
    "<parentid>7</parentid><timestamp>",
  );
  const cases = [
    [file("notes.txt", "Shopping list"), /notes\.txt: not a MediaWiki XML export/],
    [file("empty.xml", ""), /empty\.xml: .*empty/],
    [file("cut.xml", exampleExport().slice(0, 50_000)), /cut\.xml: the file is truncated/],
    [file("cut.xml.gz", gzipSync(exampleExport()).subarray(0, 3000)), /cut\.xml\.gz: the file is truncated/],
    [file("latest.xml", latestOnly), /only the current revision.*Special:Export/],
  ];
  for (const [bad, message] of cases) {
    await openFiles(page, appUrl, bad);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(verdict(page)).toBeHidden();
    await expect(button(page, "Try again")).toBeHidden();
  }
  await page.getByRole("alert").getByLabel("Open files").setInputFiles(example);
  await finished(page);
});

test("a crashed worker becomes a message, and trying again works", async ({ page, appUrl }) => {
  await openExample(page, appUrl);
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("made to crash"))));
  await expect(page.getByRole("alert")).toContainText("The analysis crashed");
  await button(page, "Try again").click();
  await finished(page);
});

test("so does running out of memory", async ({ playwright, appUrl }) => {
  const options = need(chromiumOptions);
  const browser = await playwright.chromium.launch({
    ...options,
    args: [...options.args, "--js-flags=--wasm-max-mem-pages=256"],
  });
  const page = await browser.newPage();
  const text = (at) => Array.from({ length: 50_000 }, (_, word) => `w${at}x${word}`).join(" ");
  const revisions = Array.from({ length: 30 }, (_, at) => ({ author: "Madeup Editor", text: text(at) }));
  await openFiles(page, appUrl, exportFile({ title: "Large", revisions }));
  await expect(page.getByRole("alert")).toContainText("lack of memory");
  await expect(button(page, "Try again")).toBeVisible();
  await openFiles(page, appUrl, example);
  await finished(page);
  await browser.close();
});
