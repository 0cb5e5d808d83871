// The page in Chromium.

import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { chromiumOptions, serveSite } from "../tests/support/product.js";
import { GENERATED } from "./generate.js";
import { generated, real, sizes } from "./inputs.js";
import { best, both, ratio, table, time } from "./measure.js";
import { buildSite, timeWikiwho } from "./subjects.js";

const POINTER_MOVES = 50;

/** The seconds from the start of `act` until the page holds something that matches a selector. */
async function until(page, selector, act) {
  const started = performance.now();
  await act();
  await page.waitForFunction((selector) => document.querySelector(selector), selector, { timeout: 0 });
  return { seconds: (performance.now() - started) / 1000 };
}

/** The peak resident memory of the largest of the browser's page processes, as Linux reports it. */
async function peakMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = ({ id }) => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1] * 1024;
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak));
}

/**
 * Opens a file in a new browser, and of a dump its longest history. Gives the time and memory to the verdict, with
 * whatever `then` measures after it.
 */
async function open(path, { isDump, then } = {}) {
  buildSite();
  const [site, browser] = [await serveSite(), await chromium.launch(chromiumOptions())];
  const page = await browser.newPage();
  await page.goto(site.url);
  const picker = await page.waitForSelector("input[type=file]", { state: "attached" });
  const verdict = await until(page, "#verdict h2", async () => {
    await picker.setInputFiles(path);
    if (isDump) await page.locator(".plain-list a").first().click({ timeout: 0 });
  });
  const result = { ...verdict, bytes: await peakMemory(browser), ...(await then?.(page)) };
  await browser.close();
  await site.close();
  return result;
}

export async function browser() {
  const row = table("A file opened in Chromium, to the verdict", "Input", "The page", "wikiwho, native", "Faster by");
  for (const name of ["Lincoln", "Rocket"]) {
    const [ours, theirs] = [await best(() => open(real(name))), await timeWikiwho(real(name))];
    row(name, both(ours), both(theirs), ratio(theirs.seconds, ours.seconds));
  }
}

/** The main thread's work for one move of the pointer over the curves, repainting included. */
async function hover(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const { x, y, width } = await page.locator("#curve canvas").boundingBox();
  const before = await busy();
  for (let move = 0; move < POINTER_MOVES; move++) {
    await page.mouse.move(x + (width * (move + 5)) / (POINTER_MOVES + 10), y + 100);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  return { seconds: ((await busy()) - before) / POINTER_MOVES };
}

async function useEverything(page) {
  const click = (locator) => () => locator.evaluate((element) => element.click());
  const tab = (name, selector) => until(page, selector, click(page.locator("#tabs").getByText(name)));
  const save = async (name) => {
    const started = performance.now();
    await Promise.all([
      page.waitForEvent("download", { timeout: 0 }),
      click(page.locator("#exports").getByText(name))(),
    ]);
    return { seconds: (performance.now() - started) / 1000 };
  };
  const steps = {
    "Then the shaded text": await until(page, "#text[aria-busy=false]", () => {}),
    "Both models' densities": await tab("Models", "#densities canvas"),
    "Edits and the revert network": await tab("Edits", "#track-record"),
    Contributors: await tab("Contributors", "#contributors tbody tr"),
    "Export as JSON": await save("JSON"),
    "Export as CSV": await save("CSV"),
    "Export as SVG": await save("SVG"),
    "Offline copy": await save("offline"),
    "One move over the curves": await hover(page),
  };
  return { steps };
}

export async function page() {
  const authors = GENERATED.at(-1);
  const inputs = { ...sizes(), "50,000 revisions": generated(authors, authors.size) };
  const runs = [];
  for (const [name, path] of Object.entries(inputs)) {
    runs.push(await open(path, { isDump: name === "acewiki", then: useEverything }));
  }
  const row = table("Each feature of the page", "Feature", ...Object.keys(inputs));
  row("The verdict", ...runs.map(both));
  for (const step of Object.keys(runs[0].steps)) row(step, ...runs.map(({ steps }) => time(steps[step])));
}
