import AxeBuilder from "@axe-core/playwright";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import {
  button,
  EXAMPLE_TITLE,
  expect,
  finished,
  growing,
  inspector,
  link,
  openExample,
  openTab,
  sheet,
  test,
  view,
} from "./helpers.js";

async function expectAccessible(page) {
  await expect(page.getByText("Loading…")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "fits the width").toBe(true);
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds nothing serious in any view: ${colorScheme}, ${width} px`, async ({ page, appUrl, wikiProxy }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.goto(view(appUrl, { wiki: wikiProxy.api }));
    await page.getByRole("combobox").fill("Marrowick");
    await expect(page.getByRole("option")).toBeVisible();
    await expectAccessible(page);

    await page.getByRole("option", { name: EXAMPLE_TITLE }).click();
    await finished(page);
    await button(page, "Watch").click();
    await button(page, "Next passage").first().click();
    await expect(inspector(page)).toContainText("likely to last");
    await expectAccessible(page);
    await button(page, "Close").click();
    await button(page, "Wikitext").click();
    await finished(page);
    await expectAccessible(page);

    for (const [tab, ready] of Object.entries({ Edits: ".diff", Contributors: "td", Links: "dd", Models: ".curves" })) {
      await openTab(page, tab);
      await expect(page.locator(`.panel ${ready}`).first()).toBeVisible();
      await expectAccessible(page);
    }
    await page.getByRole("link", { name: "Watch list" }).click();
    await expect(page.getByText("May be reverted").first()).toBeVisible();
    await expectAccessible(page);
    await link(page, "About").click();
    await expectAccessible(page);
  });
}

test("the keyboard alone reaches the passages, the tabs and the exports", async ({ page, appUrl }) => {
  await openExample(page, appUrl);
  async function press(target) {
    for (let tabs = 0; tabs < 60 && !(await target.evaluate((it) => it === document.activeElement)); tabs++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
    await page.keyboard.press("Enter");
  }
  await press(button(page, "Export"));
  await Promise.all([page.waitForEvent("download"), press(button(page, "Chart as SVG"))]);
  await press(link(page, "Text"));
  await press(button(page, "Next passage"));
  await expect(inspector(page)).toContainText("203.0.113.66");
  await expect(button(page, "Next passage")).toBeFocused();
});

test("a right-to-left article reads from the right, though its wikitext starts in Latin", async ({
  page,
  appUrl,
  wiki,
  wikiProxy,
}) => {
  const title = "מגדלור בדוי";
  const sentence = (at) => `${at === 0 ? "{{Short description|x}}" : ""}המגדלור הבדוי נצבע מחדש בפעם ה־${at}.`;
  await wiki.importPages([{ title, revisions: growing(8, sentence) }]);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title }));
  for (const form of ["Article", "Wikitext"]) {
    await button(page, form).click();
    await finished(page);
    await expect(sheet(page).getByText("נצבע").first()).toHaveCSS("direction", "rtl");
  }
  await openTab(page, "Edits");
  await expect(page.locator(".diff").first()).toHaveCSS("direction", "rtl");
});

test("a host that does not know the media type of wasm will do", async ({ page, appUrl }) => {
  await page.route("**/revtrust.wasm", async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }),
  );
  await openExample(page, appUrl);
  await expect(sheet(page)).toContainText("built by aliens");
});

test("the first load is at most 700 KB gzipped", async ({ page, appUrl }) => {
  const loaded = new Set();
  page.on("request", (request) => request.url().startsWith(appUrl) && loaded.add(request.url().slice(appUrl.length)));
  await page.goto(appUrl);
  await expect(page.getByRole("combobox")).toBeVisible();
  expect(loaded).toContain("revtrust.wasm");
  const size = (name) => gzipSync(readFileSync(new URL(`../../dist/${name || "index.html"}`, import.meta.url))).length;
  expect([...loaded].reduce((sum, name) => sum + size(name), 0)).toBeLessThanOrEqual(700_000);
});
