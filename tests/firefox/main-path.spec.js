// The main path in Firefox. Playwright drives only its own patched build, so Puppeteer drives the installed one.

import { writeFileSync } from "node:fs";
import { launch } from "puppeteer-core";
import { exampleExport } from "../../example/index.js";
import { serve } from "../../scripts/serve.js";
import { EXAMPLE_TITLE, expect, need, offlineUrl, test as base } from "../support/fixtures.js";
import { program } from "../support/needs.js";

const VERDICT = "A recent edit may be reverted";
const VANDALISM = "built by aliens";

const test = base.extend({
  firefox: [
    async ({}, use) => {
      const executablePath = need(() => program("firefox"));
      // Firefox sends all but loopback to its proxy, and this one goes nowhere.
      const deadEnd = await serve((_, response) => response.writeHead(403).end());
      const { hostname, port } = new URL(deadEnd.origin);
      const extraPrefsFirefox = {
        "network.proxy.type": 1,
        "network.proxy.http": hostname,
        "network.proxy.http_port": Number(port),
        "network.proxy.ssl": hostname,
        "network.proxy.ssl_port": Number(port),
        "network.proxy.failover_direct": false,
        "network.proxy.allow_bypass": false,
      };
      const firefox = await launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 90_000 });
      await use(firefox);
      await firefox.close();
      await deadEnd.close();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  async tab({ firefox }, use) {
    const context = await firefox.createBrowserContext();
    await use(await context.newPage());
    await context.close();
  },
});

/** Waits for the elements that a selector finds to hold some text between them. */
function expectText(tab, selector, text) {
  const read = () => tab.$$eval(selector, (elements) => elements.map((element) => element.textContent).join(" "));
  return expect.poll(read).toContain(text);
}

/** Waits for the verdict, the shading and the blue of the curve. */
async function expectResult(tab) {
  await expectText(tab, "#verdict h2", VERDICT);
  await expectText(tab, "#text mark", VANDALISM);
  const bluePixels = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && data[at + 2] - red > 90).length;
  };
  expect(await tab.$eval("#curve canvas", bluePixels)).toBeGreaterThan(1000);
}

test("an address typed in gives the command line's trust", async ({ tab, appUrl, wikiProxy, revtrust }) => {
  await tab.goto(`${appUrl}#wiki=${wikiProxy.api}`);
  await (await tab.waitForSelector("[role=combobox]")).type(wikiProxy.articleUrl(EXAMPLE_TITLE));
  await tab.keyboard.press("Enter");
  await expectResult(tab);
  const { stdout } = await revtrust(["analyze", EXAMPLE_TITLE, "--api", wikiProxy.api, "--format", "json"]);
  await expectText(tab, ".trust strong", `${Math.round(JSON.parse(stdout).trust.mean * 100)}%`);
  await tab.reload();
  await expectResult(tab);
});

test("an export file is analysed, though it takes many steps to read", async ({ tab, appUrl }) => {
  const path = test.info().outputPath("history.xml");
  writeFileSync(path, exampleExport().replaceAll("</revision>", `$&${" ".repeat(200_000)}`));
  await tab.goto(appUrl);
  await (await tab.waitForSelector("input[type=file]")).uploadFile(path);
  await expectResult(tab);
});

test("the offline file shows the example", async ({ tab }) => {
  await tab.goto(offlineUrl);
  await expectResult(tab);
});

test("the bookmarklet shades the article under the security policy", async ({ tab, appUrl, wikiProxy }) => {
  wikiProxy.securityPolicy = true;
  await tab.goto(appUrl);
  const bookmark = await (await tab.waitForSelector("a.bookmarklet")).evaluate((link) => link.href);
  await tab.goto(wikiProxy.articleUrl(EXAMPLE_TITLE));
  await tab.waitForFunction(() => window.mw?.config?.get("wgPageName"));
  await tab.evaluate((url) => void (location.href = url), bookmark);
  await expectText(tab, "#mw-content-text mark", VANDALISM);
  await expectText(tab, "revtrust-panel >>> p", VERDICT);
});
