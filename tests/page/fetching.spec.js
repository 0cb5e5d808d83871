import { randomBytes } from "node:crypto";
import {
  button,
  clickWord,
  corpus,
  EXAMPLE_TITLE,
  expect,
  exportedReport,
  faults,
  finished,
  growing,
  inspector,
  link,
  routeOf,
  sheet,
  test,
  verdict,
  view,
} from "./helpers.js";

const LONG = "Long survey (made up)";
const search = (page) => page.getByRole("combobox", { name: "Article title or address" });
const coverage = (page) => page.locator("#coverage");
const isRendering = ({ params }) => params.action === "parse";
const hasTexts = ({ params }) => params.rvprop?.includes("content");

/** Holds back the requests that `isHeld` picks, until the function that it returns is called. */
function hold(proxy, isHeld) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  proxy.intercept = (request) => (isHeld(request) ? released : undefined);
  return () => release();
}

/** Holds back the refinement of the long article once its first verdict is due: that starts by listing the rest. */
function holdRefinement(proxy) {
  const listings = () => proxy.requests.filter(({ params }) => params.rvlimit).length;
  return hold(proxy, (request) => request.params.rvlimit && listings() > 2);
}

test.beforeAll(({ wiki }) => {
  // Short texts keep the import quick: each revision swaps the oldest of 40 sentences for a new one.
  const revisions = growing(1120).map(({ text, ...rest }, at) => {
    const sentences = text.split("\n\n");
    return { ...rest, text: [...sentences.slice(0, 30), ...sentences.slice(Math.max(30, at - 10))].join("\n\n") };
  });
  return wiki.importPages([{ title: LONG, revisions }]);
});

test("a typed title is suggested and opened, and the URL holds the view", async ({ page, appUrl, wikiProxy }) => {
  await page.goto(appUrl);
  await button(page, "Change wiki").click();
  await page.keyboard.type(`${wikiProxy.api}\n`);
  await search(page).pressSequentially("marrow");
  await expect(page.getByRole("option")).toHaveText([EXAMPLE_TITLE]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await finished(page);
  await expect(verdict(page)).toHaveText("A recent edit may be reverted");
  await expect(page).toHaveTitle(`${EXAMPLE_TITLE} · revtrust`);
  expect(routeOf(page)).toEqual({ wiki: wikiProxy.api, title: EXAMPLE_TITLE });
  expect(wikiProxy.requests.every(({ headers }) => /^revtrust\//.test(headers["api-user-agent"]))).toBe(true);

  await link(page, "Contributors").click();
  await page.reload();
  await expect(page.locator("#contributors")).toContainText("(administrator)");
  await page.goBack();
  await expect(sheet(page)).toContainText("Gannet Teeth");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "How far can you trust that article?" })).toBeVisible();
});

test.describe("in a Norwegian browser", () => {
  test.use({ locale: "nb-NO" });
  test("titles are looked up in the Norwegian Wikipedia", async ({ page, appUrl }) => {
    await page.route("https://no.wikipedia.org/w/api.php?*", (route) =>
      route.fulfill({ json: { query: { prefixsearch: [{ title: "Fyr" }] } } }),
    );
    await page.goto(appUrl);
    await search(page).fill("fy");
    await expect(page.getByRole("option")).toHaveText(["Fyr"]);
  });
});

test("a pasted ?oldid= address shows that version", async ({ page, appUrl, wiki, wikiProxy }) => {
  const oldid = String((await wiki.revisionIds(EXAMPLE_TITLE))[59]);
  await page.goto(view(appUrl, { wiki: wikiProxy.api }));
  await search(page).fill(`${wikiProxy.origin}/w/index.php?oldid=${oldid}`);
  await search(page).press("Enter");
  await finished(page);
  expect(routeOf(page)).toEqual({ wiki: wikiProxy.api, title: EXAMPLE_TITLE, oldid });
  expect((await exportedReport(page)).revisions).toHaveLength(60);
  await link(page, "Show the latest version").click();
  await expect(page.locator(".source")).toContainText("115 revisions");
});

test("Wisdom through the API gives the command line's report", async ({ page, appUrl, wiki, wikiProxy, revtrust }) => {
  test.slow();
  await wiki.importFile(corpus("articles/Wisdom.xml.xz"));
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: "wisdom" }));
  await finished(page, 180_000);
  expect(wikiProxy.mostAtOnce).toBe(1);
  const shown = await exportedReport(page);
  const { stdout } = await revtrust(["analyze", "Wisdom", "--api", wikiProxy.api, "--format=json", "--words"]);
  const expected = JSON.parse(stdout);
  expect([shown.depth, shown.trust, shown.coverage]).toEqual([expected.depth, expected.trust, expected.coverage]);
  expect(JSON.stringify(shown) === JSON.stringify(expected)).toBe(true);
});

test("a first verdict is marked as partial, survives a stop, and is refined", async ({ page, appUrl, wikiProxy }) => {
  const release = holdRefinement(wikiProxy);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: LONG, tab: "contributors" }));
  await expect(coverage(page)).toContainText("This is a partial result.");
  await expect(page.locator(".working")).toContainText("Refining.");
  expect(wikiProxy.requests.length).toBeLessThanOrEqual(11);

  await button(page, "Stop").click();
  await expect(page.getByText("Stopped. The result rests on what had been read by then.")).toBeVisible();
  await expect(verdict(page)).toBeVisible();
  release();
  await button(page, "Continue").click();
  await expect(coverage(page)).not.toContainText("partial");
  await expect(page.locator(".source")).toContainText(/(?<!than )1,120 revisions/);
});

test("a refinement that fails says so, and the next visit takes in an edit made meanwhile", async ({
  page,
  appUrl,
  wiki,
  wikiProxy,
}) => {
  const title = "Edited meanwhile (made up)";
  const revisions = growing(9).flatMap((revision) => [{ ...revision, text: `${revision.text} Draft.` }, revision]);
  await wiki.importPages([{ title, revisions: [...revisions, ...growing(80).slice(9)] }]);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title }));
  await finished(page);
  const tooLong = async () => ({
    ...faults.rateLimit(),
    headers: { ...faults.rateLimit().headers, "retry-after": "9000" },
  });
  wikiProxy.intercept = (request) => (hasTexts(request) ? tooLong : undefined);
  await button(page, "Read every version").click();
  await expect(page.getByRole("alert")).toContainText(/limiting requests.*rests on what had been read/);
  await expect(coverage(page)).toContainText("estimated from their sizes");

  wikiProxy.intercept = () => undefined;
  await wiki.edit("Madeup Editor 9", title, { appendtext: "\n\nA fulmar was seen." });
  await page.reload();
  await expect(sheet(page)).toContainText("A fulmar was seen.");
  await button(page, "Read every version").click();
  await expect(coverage(page)).toContainText("90 of 90");
});

test("an interrupted run resumes on the next visit", async ({ page, appUrl, wikiProxy }) => {
  holdRefinement(wikiProxy);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: LONG }));
  await expect(coverage(page)).toContainText("partial");
  wikiProxy.intercept = () => undefined;
  await page.reload();
  await expect(coverage(page)).toContainText("1,120 of 1,120");
  const texts = wikiProxy.requests.filter(hasTexts).flatMap(({ params }) => params.revids.split("|"));
  expect(texts).toHaveLength(1120);
});

test("clicking an old word finds its exact edit in a few requests", async ({ page, appUrl, wikiProxy }) => {
  const release = holdRefinement(wikiProxy);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: LONG }));
  await expect(coverage(page)).toContainText("partial");
  await button(page, "Stop").click();
  release();
  await finished(page);
  const before = wikiProxy.requests.length;
  await clickWord(page, "marker17x");
  await expect(inspector(page)).toContainText("1 word written by Madeup Editor 3");
  expect(wikiProxy.requests.length - before).toBeLessThanOrEqual(6);
});

test("a return visit shows the stored verdict, then fetches only what is new", async ({
  page,
  appUrl,
  wiki,
  wikiProxy,
}) => {
  const title = "Return visit (made up)";
  await wiki.importPages([{ title, revisions: growing(12) }]);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title }));
  await finished(page);

  wikiProxy.requests.length = 0;
  const release = hold(wikiProxy, () => true);
  await page.reload();
  await expect(coverage(page)).toContainText("stored on an earlier visit");
  release();
  await finished(page);
  await expect(coverage(page)).not.toContainText("earlier visit");
  expect(wikiProxy.requests.length).toBeLessThanOrEqual(3);
  expect(wikiProxy.requests.filter(hasTexts)).toEqual([]);

  const edit = await wiki.edit("Madeup Editor 9", title, { appendtext: "\n\nA fulmar was seen." });
  await page.reload();
  await expect(sheet(page)).toContainText("A fulmar was seen.");
  expect(wikiProxy.requests.filter(hasTexts).map(({ params }) => params.revids)).toEqual([String(edit)]);

  await link(page, "About").click();
  await expect(page.getByText(/1 history is stored \([\d.]+ kB\)/)).toBeVisible();
  await button(page, "Clear stored histories").click();
  await expect(page.getByText("0 histories are stored")).toBeVisible();
});

test("text that is hidden later is dropped in the background", async ({ page, appUrl, wiki, wikiProxy }) => {
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: LONG }));
  await expect(coverage(page)).toContainText("1,120 of 1,120");
  // It is older than the revisions that a return visit lists.
  await wiki.hide([(await wiki.revisionIds(LONG))[50]], ["content"]);
  await page.reload();
  await expect(coverage(page)).toContainText("The wiki hides 1 version.", { timeout: 60_000 });
  hold(wikiProxy, () => true);
  await page.reload();
  await expect(coverage(page)).toContainText("1,119 of 1,120");
});

test("a forbidden store costs speed only", async ({ page, appUrl, wikiProxy }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Forbidden", "SecurityError");
    };
  });
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await finished(page);
  await button(page, "Read every version").click();
  await expect(coverage(page)).toContainText("115 of 115");
  await link(page, "About").click();
  await expect(page.getByText("This browser stores nothing")).toBeVisible();
});

test("a full store makes room for the newest history, and one that cannot fit costs speed only", async ({
  page,
  appUrl,
  wiki,
  wikiProxy,
}) => {
  const titles = ["First", "Second", "Third"].map((name) => `${name} stored (made up)`);
  // Browsers may compress what they store.
  const noise = () => randomBytes(9000).toString("base64");
  await wiki.importPages(titles.map((title) => ({ title, revisions: growing(8, noise) })));
  const devTools = await page.context().newCDPSession(page);
  const allow = (quotaSize) =>
    devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(appUrl).origin, quotaSize });
  const stored = () =>
    page.evaluate(async () => {
      const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await outcome(indexedDB.open("revtrust"));
      const keys = await outcome(database.transaction("histories").objectStore("histories").getAllKeys());
      database.close();
      return keys.map(([, title]) => title);
    });
  async function visit(title) {
    await page.goto(view(appUrl, { wiki: wikiProxy.api, title, tab: "contributors" }));
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
    await finished(page);
  }

  await allow(280_000);
  for (const title of titles) await visit(title);
  expect(await stored()).toContain(titles[2]);
  expect(await stored()).not.toContain(titles[0]);

  await visit(LONG);
  await expect(coverage(page)).toContainText(/1,1\d\d of 1,120/);
  expect(await stored()).not.toContain(LONG);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("after the worker crashes, trying again goes on from what was stored", async ({ page, appUrl, wikiProxy }) => {
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await finished(page);
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("made to crash"))));
  await expect(page.getByRole("alert")).toContainText("The analysis crashed");
  wikiProxy.requests.length = 0;
  await button(page, "Try again").click();
  await expect(sheet(page)).toContainText("built by aliens");
  await finished(page);
  expect(wikiProxy.requests.filter(hasTexts)).toEqual([]);
});

test("a large download waits for leave", async ({ page, appUrl, wikiProxy }) => {
  const inflate = async (forward) => {
    const reply = await forward();
    return { ...reply, body: Buffer.from(reply.body.toString().replace(/"size":\d+/g, '"size":9000000')) };
  };
  wikiProxy.intercept = ({ params }) => (params.rvlimit ? inflate : undefined);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await expect(page.getByRole("alert")).toContainText(/will download about [\d.]+ MB/);
  const before = wikiProxy.requests.filter(hasTexts).length;
  await button(page, "Not now").click();
  await expect(coverage(page)).toContainText("partial");
  await button(page, "Continue").click();
  await expect(page.getByRole("alert")).toContainText("will download");
  expect(wikiProxy.requests.filter(hasTexts)).toHaveLength(before);
  await button(page, "Download").click();
  await expect.poll(() => wikiProxy.requests.filter(hasTexts).length).toBeGreaterThan(before);
});

test("a run through refusals and broken replies equals a clean one", async ({ page, appUrl, wikiProxy }) => {
  const address = view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE });
  await page.goto(address);
  await finished(page);
  const clean = await exportedReport(page);
  await link(page, "About").click();
  await button(page, "Clear stored histories").click();
  await expect(page.getByText("0 histories are stored")).toBeVisible();

  const { rateLimit, rateLimitWithoutCors, unavailable, cut, truncated } = faults;
  const longPause = async () => {
    const reply = rateLimit();
    return { ...reply, headers: { ...reply.headers, "retry-after": "4" } };
  };
  const planned = [longPause, undefined, rateLimitWithoutCors, undefined, cut, truncated, undefined, unavailable];
  wikiProxy.intercept = () => planned.shift();
  await page.goto(address);
  await expect(page.getByRole("timer")).toContainText(/asked for a pause\. Asking again in \d seconds?/);
  await finished(page, 100_000);
  expect(planned).toEqual([]);
  expect(await exportedReport(page)).toEqual(clean);
});

test("a wiki that will not render leaves the wikitext", async ({ page, appUrl, wikiProxy }) => {
  const refuse = async (forward) => ({
    ...(await forward()),
    body: Buffer.from(JSON.stringify({ error: { code: "permissiondenied", info: "No rendering." } })),
  });
  wikiProxy.intercept = (request) => (isRendering(request) ? refuse : undefined);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await expect(page.locator("#text")).toContainText("No rendering.");
  await expect(sheet(page)).toContainText("{{Infobox lighthouse");
});

test("a missing article, a bad title and an unreachable wiki are each named", async ({ page, appUrl, wikiProxy }) => {
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: "No such lighthouse" }));
  await expect(page.getByRole("alert")).toContainText(/No such lighthouse.* does not exist/);
  await search(page).fill("a|b");
  await search(page).press("Enter");
  await expect(page.locator("search").getByRole("alert")).toContainText("A title cannot hold '|'");

  await page.route(`${wikiProxy.origin}/**`, (route) => route.abort("connectionrefused"));
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(`Cannot reach the wiki at ${wikiProxy.origin}`);
  await page.unrouteAll();
  await button(page, "Try again").click();
  await finished(page);
});
