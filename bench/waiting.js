// How long the page keeps a reader waiting: for the main thread, and for a verdict on a return visit.

import { chromium } from "@playwright/test";
import { corpusPath } from "../tests/support/needs.js";
import { chromiumOptions, serveSite } from "../tests/support/product.js";
import { WikiProxy } from "../tests/support/proxy.js";
import { Wiki } from "../tests/support/wiki.js";
import { real } from "./inputs.js";
import { best, table, time } from "./measure.js";
import { buildSite } from "./subjects.js";

/** Runs in the page. A gap between two ticks of a timer bounds every task in it, layout and painting included. */
function observe() {
  window.longestGap = 0;
  let last = performance.now();
  setInterval(() => {
    window.longestGap = Math.max(window.longestGap, -last + (last = performance.now()));
  });
  new MutationObserver(() => {
    if (document.querySelector("#verdict")) window.verdictAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

async function inBrowser(use) {
  buildSite();
  const [site, browser] = [await serveSite(), await chromium.launch(chromiumOptions())];
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.addInitScript(observe);
  await use(page, site.url);
  await browser.close();
  await site.close();
}

// Playwright's selectors search the whole document on the main thread, so they would be measured too.
const shown = (page, selector) => page.waitForFunction((it) => document.querySelector(it), selector, { polling: 50 });
const finished = (page) => shown(page, "article:not(:has(> .working)) #text[aria-busy=false]");
const click = (page, selector) => page.evaluate((it) => document.querySelector(it).click(), selector);

export const mainThread = () =>
  inBrowser(async (page, url) => {
    const row = table("The main thread's longest task, with Lincoln", "While", "At most");
    await page.goto(url);
    const picker = await page.waitForSelector("input[type=file]", { state: "attached" });
    const steps = [
      ["Analysing, and shading the text", () => picker.setInputFiles(real("Lincoln")).then(() => finished(page))],
      ["Opening a passage", () => click(page, "#passages .passage").then(() => shown(page, ".inspector .facts"))],
      ["Opening Edits", () => click(page, "#tabs [href*=edits]").then(() => shown(page, "#network canvas"))],
      ["Opening Models", () => click(page, "#tabs [href*=models]").then(() => shown(page, "#densities canvas"))],
    ];
    for (const [name, step] of steps) {
      await page.evaluate(() => (window.longestGap = 0));
      await step();
      await page.waitForTimeout(2000);
      row(name, time({ seconds: (await page.evaluate(() => window.longestGap)) / 1000 }));
    }
  });

export const visits = () =>
  inBrowser(async (page, url) => {
    const row = table(
      "The page on the test wiki, at 100 ms and 20 Mbit/s",
      ...["Article", "First verdict", "Final verdict", "Return visit", "Its requests"],
    );
    const verdictTime = async () => ({ seconds: (await page.evaluate(() => window.verdictAt)) / 1000 });
    for (const title of ["Wisdom", "Rocket"]) {
      const wiki = await Wiki.start();
      await wiki.importFile(corpusPath(`articles/${title}.xml.xz`));
      const proxy = Object.assign(await WikiProxy.start(wiki), { latency: 100, bitsPerSecond: 20e6 });
      await page.goto("about:blank");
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
    }
  });
