// How long the page keeps a reader waiting: for the main thread, and for a verdict on a return visit.

import { chromium } from "@playwright/test";
import { corpusPath } from "../tests/support/needs.js";
import { chromiumOptions, serveSite } from "../tests/support/product.js";
import { WikiProxy } from "../tests/support/proxy.js";
import { Wiki } from "../tests/support/wiki.js";
import { real } from "./inputs.js";
import { best, table, time } from "./measure.js";
import { buildSite } from "./subjects.js";

/** Runs in the page. */
function noteVerdictTime() {
  new MutationObserver(() => {
    if (document.querySelector("#verdict")) window.verdictAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

async function inBrowser(use) {
  buildSite();
  const [site, browser] = [await serveSite(), await chromium.launch(chromiumOptions())];
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.addInitScript(noteVerdictTime);
  await use(page, site.url);
  await browser.close();
  await site.close();
}

// Playwright's selectors search the whole document on the main thread, so they would be measured too.
const shown = (page, selector) => page.waitForFunction((it) => document.querySelector(it), selector, { polling: 50 });
const finished = (page) => shown(page, "article:not(:has(> .working)) #text[aria-busy=false]");
const click = (page, selector) => page.evaluate((it) => document.querySelector(it).click(), selector);

/** The wall time and the processor time of the longest task, from Chromium's trace, layout and painting included. */
async function longestTask(page, step) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  await step();
  // The paper's curve comes after the rest.
  await page.waitForTimeout(3000);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = traceEvents.filter(({ tid, name }) => threads.includes(tid) && name.endsWith("RunTask"));
  if (tasks.length === 0) throw new Error("the trace holds no tasks");
  return ["dur", "tdur"].map((key) => ({
    seconds: tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1e6,
  }));
}

export const mainThread = () =>
  inBrowser(async (page, url) => {
    const row = table("The main thread's longest task, with Lincoln", "While", "Wall time", "Processor time");
    await page.goto(url);
    const picker = await page.waitForSelector("input[type=file]", { state: "attached" });
    const steps = [
      ["Analysing, and shading the text", () => picker.setInputFiles(real("Lincoln")).then(() => finished(page))],

      ["Opening Edits", () => click(page, "#tabs [href*=edits]").then(() => shown(page, "#network canvas"))],
      ["Opening Models", () => click(page, "#tabs [href*=models]").then(() => shown(page, "#densities canvas"))],
    ];
    for (const [name, step] of steps) row(name, ...(await longestTask(page, step)).map(time));
  });

export const visits = () =>
  inBrowser(async (page, url) => {
    const row = table(
      "The page on the test wiki, at 100 ms and 20 Mbit/s",
      ...["Article", "First verdict", "Final verdict", "Return visit", "Its requests"],
    );
    const verdictTime = async () => ({ seconds: (await page.evaluate(() => window.verdictAt)) / 1000 });
    const title = "Wisdom";
    const wiki = await Wiki.start();
    await wiki.importFile(corpusPath(`articles/${title}.xml.xz`));
    const proxy = Object.assign(await WikiProxy.start(wiki), { latency: 100, bitsPerSecond: 20e6 });
    await page.goto(`${url}#${new URLSearchParams({ wiki: proxy.api, title })}`);
    await finished(page);
    const final = { seconds: (await page.evaluate(() => performance.now())) / 1000 };
    const first = await verdictTime();
    const again = await best(async () => {
      proxy.requests.length = 0;
      await page.reload();
      await finished(page);
      return { ...(await verdictTime()), requests: proxy.requests.length };
    });
    row(title, time(first), time(final), time(again), again.requests);
    await page.goto("about:blank");
    await proxy.stop();
    await wiki.stop();
  });
