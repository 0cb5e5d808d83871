// Other tests trust the wiki and the proxy to do what they are told, so that is checked here.

import { EXAMPLE_TITLE, expect, faults, test } from "./fixtures.js";

test("the test wiki knows its authors' classes, tags reverts and hides revisions", async ({ wiki }) => {
  const { query } = await wiki.query({
    list: "users",
    ususers: "Notional Gannet|ExampleBot|Dubious Dodo",
    usprop: "groups|blockinfo",
  });
  expect(query.users).toMatchObject([
    { groups: expect.arrayContaining(["sysop"]) },
    { groups: expect.arrayContaining(["bot"]) },
    { blockpartial: false },
  ]);

  const title = "Support check";
  await wiki.edit("Pretend Puffin", title, { text: "Sound text." });
  const damage = await wiki.edit("192.0.2.1", title, { text: "Damage." });
  await wiki.act("Admin", { action: "rollback", title, user: "192.0.2.1" });
  await wiki.runJobs();
  await wiki.hide([damage], ["comment"]);
  const history = await wiki.query({ titles: title, prop: "revisions", rvprop: "user|tags|comment", rvlimit: 5 });
  expect(history.query.pages[0].revisions).toMatchObject([
    { user: "Admin", tags: expect.arrayContaining(["mw-rollback"]) },
    { user: "192.0.2.1", commenthidden: true, tags: expect.arrayContaining(["mw-reverted"]) },
    { user: "Pretend Puffin" },
  ]);
});

test("the test wiki renders the example with its infobox and references", async ({ page, wikiProxy }) => {
  await page.goto(wikiProxy.articleUrl(EXAMPLE_TITLE));
  await expect(page.locator(".infobox")).toContainText("Dovetailed granite");
  await expect(page.locator(".references")).toContainText("Pell, Ansel (1962)");
  await page.waitForFunction(() => window.mw?.config.get("wgRevisionId") > 0);
});

test("the proxy breaks requests as a browser on another origin sees them", async ({ page, wikiProxy, appUrl }) => {
  await page.goto(`${appUrl}app.css`);
  const outcome = (fault) => {
    wikiProxy.intercept = () => fault;
    return page.evaluate(async (api) => {
      try {
        const reply = await fetch(`${api}?action=query&meta=siteinfo&format=json&origin=*`);
        return reply.ok
          ? Object.keys(await reply.json()).at(-1)
          : `${reply.status} ${reply.headers.get("Retry-After")}`;
      } catch (error) {
        return error.name;
      }
    }, wikiProxy.api);
  };
  expect(await outcome(undefined)).toBe("query");
  expect(await outcome(faults.rateLimit)).toBe("429 1");
  expect(await outcome(faults.rateLimitWithoutCors)).toBe("TypeError");
  expect(await outcome(faults.unavailable)).toBe("503 null");
  expect(await outcome(faults.errorAs200)).toBe("error");
  expect(await outcome(faults.cut)).toBe("TypeError");
  expect(await outcome(faults.truncated)).toBe("SyntaxError");
  expect(wikiProxy.requests.map(({ status }) => status)).toEqual([200, 429, 429, 503, 200, 200, 200]);
});
