// The bookmarklet on the real wiki, under Wikipedia's security policy, with the app on an origin that it does not list.

import { exampleRevisions } from "../../example/index.js";
import { serve } from "../../scripts/serve.js";
import { EXAMPLE_TITLE, expect, faults, startWiki, test as base } from "../support/fixtures.js";
import { WikiProxy } from "../support/proxy.js";

const VANDALISM = "built by aliens";

const test = base.extend({
  async wikiProxy({ wikiProxy }, use) {
    wikiProxy.securityPolicy = true;
    await use(wikiProxy);
  },

  /** Follows the link from the start page, as a click on the bookmark does. */
  async clickBookmark({ page, appUrl }, use) {
    await page.goto(appUrl);
    const bookmark = await page.locator('a[href^="javascript:"]').getAttribute("href");
    await use(() => page.evaluate((url) => void (location.href = url), bookmark));
  },

  /** Opens a page of a wiki and clicks the bookmark there. Gives the app's tab. */
  async openFrom({ page, clickBookmark }, use) {
    await use(async (url) => {
      await visit(page, url);
      const [app] = await Promise.all([page.context().waitForEvent("page"), clickBookmark()]);
      return app;
    });
  },
});

async function visit(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => window.mw?.config?.get("wgPageName"));
}

const panel = (page) => page.getByRole("region", { name: "revtrust" });
const marks = (page) => page.locator("#mw-content-text mark");
const route = (app) => Object.fromEntries(new URLSearchParams(new URL(app.url()).hash.slice(1)));

test("the policy keeps the app's scripts out of the wiki", async ({ page, wikiProxy, appUrl }) => {
  await visit(page, wikiProxy.articleUrl(EXAMPLE_TITLE));
  await expect(page.addScriptTag({ url: `${appUrl}app.js` })).rejects.toThrow();
});

test("an article is shaded in place, stepped through and put back", async ({ page, wikiProxy, clickBookmark }) => {
  await visit(page, wikiProxy.articleUrl(EXAMPLE_TITLE));
  const article = page.locator(".mw-parser-output");
  const [html, text] = [await article.innerHTML(), await article.textContent()];
  const [app] = await Promise.all([page.context().waitForEvent("page"), clickBookmark()]);

  await expect(marks(page).filter({ hasText: VANDALISM })).toHaveCount(1);
  await expect(marks(page).filter({ hasText: "haunted by a drowned keeper" })).toHaveCount(1);
  await expect(marks(page).filter({ hasText: "Nineteen ships" })).toHaveCount(0);
  expect(await article.textContent()).toBe(text);
  await expect(panel(page)).toContainText(/may be reverted/);
  await expect(app.getByRole("heading", { name: EXAMPLE_TITLE })).toBeVisible();
  expect(route(app)).not.toHaveProperty("oldid");

  await page.keyboard.press("Tab");
  await expect(panel(page).getByRole("button", { name: "Next passage" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(panel(page)).toContainText(await marks(page).first().getAttribute("title"));

  await clickBookmark();
  await expect(marks(page).filter({ hasText: VANDALISM })).toHaveCount(1);
  await expect(panel(page)).toHaveCount(1);

  await panel(page).getByRole("button", { name: "Remove shading" }).click();
  await expect(panel(page)).toHaveCount(0);
  expect(await article.innerHTML()).toBe(html);
});

for (const [name, query] of [
  ["an old version", (id) => `oldid=${id}`],
  ["a diff", (id) => `diff=prev&oldid=${id}`],
  ["an old version on the mobile skin", (id) => `oldid=${id}&useskin=minerva`],
]) {
  test(`${name} is analysed as it stood`, async ({ page, wiki, wikiProxy, openFrom }) => {
    const { query: found } = await wiki.query({ titles: EXAMPLE_TITLE, prop: "revisions", rvuser: "198.51.100.23" });
    const { revid } = found.pages[0].revisions[0];
    const app = await openFrom(`${wikiProxy.origin}/w/index.php?${query(revid)}`);
    await expect(marks(page).filter({ hasText: "Kevin from year 9" })).toHaveCount(1);
    expect(route(app).oldid).toBe(String(revid));
  });
}

for (const [name, params] of [
  ["a history page", { title: EXAMPLE_TITLE, action: "history" }],
  ["a diff without the article", { title: EXAMPLE_TITLE, diff: "cur", diffonly: 1 }],
  ["a special page about the article", { title: `Special:WhatLinksHere/${EXAMPLE_TITLE}` }],
]) {
  test(`${name} gets the verdict and no shading`, async ({ page, wikiProxy, openFrom }) => {
    await openFrom(`${wikiProxy.origin}/w/index.php?${new URLSearchParams(params)}`);
    await expect(panel(page)).toContainText(/may be reverted/);
    await expect(marks(page)).toHaveCount(0);
  });
}

test("closing the app before it answers takes the box away", async ({ page, wikiProxy, openFrom }) => {
  const asked = new Promise((resolve) => {
    wikiProxy.intercept = ({ path }) => (path.endsWith("api.php") ? (resolve(), faults.hang) : undefined);
  });
  const app = await openFrom(wikiProxy.articleUrl(EXAMPLE_TITLE));
  await asked;
  await expect(panel(page)).toContainText("Reading");
  await app.close();
  await expect(panel(page)).toHaveCount(0);
});

test("an edit saved after the page was loaded does not move the shading", async ({
  page,
  wiki,
  wikiProxy,
  clickBookmark,
}) => {
  const title = "Overtaken";
  await wiki.importPages([{ title, revisions: exampleRevisions() }]);
  await visit(page, wikiProxy.articleUrl(title));
  await wiki.edit("Pretend Puffin", title, { text: exampleRevisions().at(-2).text });
  await clickBookmark();
  await expect(marks(page).filter({ hasText: VANDALISM })).toHaveCount(1);
});

test("it works on a right-to-left wiki, and markup in names and text stays text", async ({ page, openFrom }) => {
  const wiki = await startWiki({ language: "he" });
  const proxy = Object.assign(await WikiProxy.start(wiki), { securityPolicy: true });
  const title = `מגדלור "100%" & 'עוד'?`;
  const sound = "המגדלור הבדוי עומד על שונית מול האי, ואורו נראה למרחוק בכל לילה בהיר.";
  const revisions = Array.from({ length: 30 }, (_, at) => ({ author: `עורך ${at}`, text: `${sound} ${at}` }));
  const markup = "<img src=x onerror=window.ran=1>";
  revisions.push({ author: "192.0.2.1", comment: markup, text: `${sound} 29\n\nשטויות חחח ${markup} !!!` });
  await wiki.importPages([{ title, revisions }]);

  await openFrom(proxy.articleUrl(title));
  await expect(marks(page).filter({ hasText: "שטויות" })).toHaveCount(1);
  await expect(page.locator("#mw-content-text img, revtrust-panel img")).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await proxy.stop();
  await wiki.stop();
});

test("elsewhere it explains itself and opens nothing", async ({ page, wikiProxy, appUrl, clickBookmark }) => {
  for (const url of [wikiProxy.articleUrl("Special:RecentChanges"), wikiProxy.articleUrl("No such page"), appUrl]) {
    await page.goto(url, { waitUntil: "networkidle" });
    await clickBookmark();
    await expect(panel(page)).toContainText("Open an article");
    await panel(page).getByRole("button", { name: "Close" }).click();
    await expect(panel(page)).toHaveCount(0);
  }
  expect(page.context().pages()).toHaveLength(1);
});

test("when the new tab is blocked it offers a button", async ({ page, wikiProxy, clickBookmark }) => {
  await visit(page, wikiProxy.articleUrl(EXAMPLE_TITLE));
  await page.evaluate(() => {
    const { open } = window;
    window.open = () => ((window.open = open), null);
  });
  await clickBookmark();
  await panel(page).getByRole("button", { name: "Open revtrust" }).click();
  await expect(marks(page).filter({ hasText: VANDALISM })).toHaveCount(1);
});

test("when the windows cannot talk, the app alone shows the result", async ({ page, wikiProxy, openFrom }) => {
  wikiProxy.intercept = () => async (forward) => {
    const reply = await forward();
    return { ...reply, headers: { ...reply.headers, "cross-origin-opener-policy": "same-origin" } };
  };
  const app = await openFrom(wikiProxy.articleUrl(EXAMPLE_TITLE));
  await expect(app.getByText(/may be reverted/).first()).toBeVisible();
  await expect(panel(page)).toContainText("The result is in the revtrust tab");
  await expect(marks(page)).toHaveCount(0);
});

test("the bookmarklet ignores its tab once that shows another origin", async ({ page, wikiProxy, openFrom }) => {
  const other = await serve((_, response) => response.end("Another site"));
  const app = await openFrom(wikiProxy.articleUrl(EXAMPLE_TITLE));
  await expect(marks(page).first()).toBeVisible();
  await app.evaluate((url) => void (location.href = url), other.origin);
  await app.waitForURL(`${other.origin}/`);

  await page.evaluate(() => addEventListener("message", ({ data }) => (window.heard = data.body.headline)));
  const forged = { kind: "revtrust:answer", body: { headline: "Forged", detail: "", ranges: [] } };
  await app.evaluate((message) => opener.postMessage(message, "*"), forged);
  await page.waitForFunction(() => window.heard === "Forged");
  await expect(panel(page)).toContainText(/may be reverted/);
  await other.close();
});

test("the app tells nothing to a site that is not the wiki", async ({ page, wikiProxy, appUrl }) => {
  const other = await serve((_, response) => response.end("Another site"));
  await page.goto(other.origin);
  const url = `${appUrl}#${new URLSearchParams({ wiki: wikiProxy.api, title: EXAMPLE_TITLE, shade: 1 })}`;
  const opening = page.evaluate((url) => {
    window.heard = [];
    addEventListener("message", ({ data }) => window.heard.push(data));
    const app = open(url);
    setInterval(() => app.postMessage({ kind: "revtrust:question", body: { revision: 0, texts: [] } }, "*"), 50);
  }, url);
  const [app] = await Promise.all([page.context().waitForEvent("page"), opening]);
  await expect(app.getByText(/may be reverted/).first()).toBeVisible();

  // Messages arrive in order, so any answer would come before this one.
  await app.evaluate(() => setTimeout(() => opener.postMessage("last", "*"), 500));
  await expect.poll(() => page.evaluate(() => window.heard)).toEqual(["last"]);
  await other.close();
});
