import { readFileSync } from "node:fs";
import { exampleRevisions } from "../../example/index.js";
import { button, downloaded, expect, file, finished, link, startWiki, test, view } from "./helpers.js";

const PRANK = { appendtext: "\n\nTHIS LIGHTHOUSE SUCKS LOL hahahahaha!!!!! poop poop" };
const calmHistory = () => exampleRevisions().slice(0, -3);
const alerts = (page) => page.getByRole("region", { name: "Risky edits that still stand" });
const entries = (page) => page.getByRole("region", { name: "Watched" }).locator(".plain-list li");

test("a watched article is polled, and a risky edit is listed and notified until it is undone", async ({
  page,
  appUrl,
  wiki,
  wikiProxy,
}) => {
  const title = "Watched (made up)";
  await wiki.importPages([{ title, revisions: calmHistory() }]);
  await page.clock.install();
  await page.addInitScript(() => {
    window.raised = [];
    window.Notification = class {
      static permission = "default";
      static requestPermission = async () => (this.permission = "granted");
      constructor(title) {
        window.raised.push(title);
      }
    };
  });
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title }));
  await finished(page);
  await button(page, "Watch").click();
  await link(page, "Watch list").click();
  await button(page, "Notify me").click();
  await expect(alerts(page)).toContainText("No risky edit stands.");

  // A round in which nothing has changed takes one request.
  wikiProxy.requests.length = 0;
  await button(page, "Check now").click();
  await expect.poll(() => wikiProxy.requests.length).toBe(1);
  await expect(alerts(page)).toContainText("No risky edit stands.");
  expect(wikiProxy.requests).toHaveLength(1);

  const prank = await wiki.edit("192.0.2.200", title, PRANK);
  await page.clock.fastForward("05:30");
  await expect(alerts(page)).toContainText(/Watched \(made up\).*192\.0\.2\.200.*May be reverted/);
  expect(await page.evaluate(() => window.raised)).toEqual([title]);

  await wiki.edit("Madeup Editor 1", title, { undo: prank });
  await button(page, "Check now").click();
  await expect(alerts(page)).toContainText("No risky edit stands.");
  await page.reload();
  await expect(entries(page)).toContainText([title]);
});

test("a small wiki's recent changes can be watched", async ({ page, appUrl }) => {
  const wiki = await startWiki();
  try {
    await wiki.importPages([{ title: "Small", revisions: calmHistory().slice(0, 40) }]);
    await wiki.edit("192.0.2.201", "Small", PRANK);
    await page.goto(view(appUrl, { view: "watch", wiki: wiki.api }));
    await button(page, "Watch this wiki’s recent changes").click();
    await expect(alerts(page)).toContainText(/Small.*192\.0\.2\.201/);
    await expect(link(page, "Watch list 1")).toBeVisible();
  } finally {
    await wiki.stop();
  }
});

test("a list of format 1 is imported and exported, and other files are refused", async ({ page, appUrl }) => {
  await page.route(/wikipedia\.org/, (route) => route.fulfill({ json: { query: { pages: [] } } }));
  const stored = readFileSync(new URL("stored/watch-list-1.json", import.meta.url), "utf8");
  await page.goto(view(appUrl, { view: "watch" }));
  const take = (text) => page.getByLabel("Import").setInputFiles(file("list.json", text));
  await take(`\ufeff${stored.replaceAll("\n", "\r\n")}`);
  await expect(entries(page)).toContainText([/Lighthouse.*no such page/, "Recent changes ace.wikipedia.org"]);

  const refused = [
    ['{"format":2,"pages":[]}', "newer release"],
    ['{"format":1,"watched":[{"wiki":"javascript:alert(1)","title":"A"}]}', "not a revtrust watch list"],
    ["Lighthouse", "not a revtrust watch list"],
  ];
  for (const [text, message] of refused) {
    await take(text);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  expect(JSON.parse(await downloaded(page, () => button(page, "Export").click()))).toEqual(JSON.parse(stored));
  await button(page, "Stop watching Lighthouse").click();
  await expect(entries(page)).toHaveCount(1);
});

test("a stored list from a newer release is not overwritten", async ({ page, appUrl, wikiProxy }) => {
  const newer = '{"format":2}';
  await page.addInitScript((list) => localStorage.setItem("revtrust:watch-list", list), newer);
  await page.goto(view(appUrl, { view: "watch", wiki: wikiProxy.api }));
  await expect(page.getByText("It is left as it is")).toBeVisible();
  await page.getByRole("combobox", { name: "Article to watch" }).fill("Main Page");
  await button(page, "Add").click();
  await expect(entries(page)).toHaveCount(1);
  expect(await page.evaluate(() => localStorage.getItem("revtrust:watch-list"))).toBe(newer);
});
