import { exampleRevisions } from "../../example/index.js";
import {
  button,
  clickWord,
  curve,
  EXAMPLE_TITLE,
  expect,
  exported,
  exportFile,
  finished,
  growing,
  inspector,
  link,
  openExample,
  openFiles,
  openTab,
  placeOf,
  routeOf,
  sheet,
  test,
  verdict,
  view,
} from "./helpers.js";

const pixels = (scope) => scope.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const highlighted = (page) => page.evaluate(() => [...(CSS.highlights.get("inspected") ?? [])].join(" "));

test("the first screen holds the verdict and the curve, and links the better version", async ({ page, appUrl }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(appUrl);
  await link(page, "try a made-up example").click();
  await finished(page);
  await expect(page.getByText("everyone in its history are made up")).toBeVisible();
  await expect(verdict(page)).toHaveText("A recent edit may be reverted");
  await expect(page.locator("#verdict")).toContainText("Unshaded text is not verified.");
  await expect(curve(page)).toBeInViewport({ ratio: 1 });

  await page.getByRole("link", { name: "is more trustworthy" }).click();
  await expect(page.locator("#old-version")).toContainText("as it stood on");
  await expect(sheet(page)).not.toContainText("built by aliens");
  await page.goBack();
  await expect(sheet(page)).toContainText("built by aliens");
});

test.describe("on a high-density screen", () => {
  test.use({ deviceScaleFactor: 3 });
  test("the curve is sharp, and answers to hover, drag and click", async ({ page, appUrl }) => {
    await openExample(page, appUrl);
    await button(page, "By revision").click();
    const { x, y, width, height } = await curve(page).boundingBox();
    expect(await curve(page).evaluate(({ firstChild }) => firstChild.width)).toBe(Math.round(width * 3));
    const at = (share) => [x + width * share, y + height / 3];
    const hovered = async (share) => {
      await page.mouse.move(...at(share));
      await expect(page.locator(".tip")).toContainText(/Trust \d+%/);
      return Number(await curve(page).getAttribute("aria-valuenow"));
    };
    expect(Math.abs((await hovered(0.5)) - 58)).toBeLessThan(3);

    await page.mouse.down();
    await page.mouse.move(...at(0.7), { steps: 3 });
    await page.mouse.up();
    await expect(button(page, "Show all")).toBeVisible();
    await expect.poll(() => hovered(0.1)).toBeLessThan(63);
    const picked = await hovered(0.1);
    expect(picked).toBeGreaterThan(55);

    await page.mouse.click(...at(0.1));
    await expect(page.locator("#picked-edit .diff")).toBeVisible();
    expect(routeOf(page)).toMatchObject({ axis: "revision", oldid: String(picked) });
  });
});

test("the curve works by keyboard, and has a table for each model", async ({ page, appUrl }) => {
  await openExample(page, appUrl);
  await curve(page).focus();
  for (const key of ["Home", "ArrowRight", "+", "End", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(curve(page)).toHaveAttribute("aria-valuetext", /Trust \d+%.*198\.51\.100\.42/);
  await expect(button(page, "Show all")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Show all")).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(page.locator("#picked-edit ins")).toContainText("haunted");

  await button(page, "Show as a table").click();
  for (const name of ["Survival model", "2006 model"]) {
    await expect(page.getByRole("table", { name }).getByRole("row").nth(1)).toContainText("203.0.113.66");
  }
});

test("a second article is laid over the first", async ({ page, appUrl, wiki, wikiProxy }) => {
  const title = "Second article (made up)";
  await wiki.importPages([{ title, revisions: growing(9) }]);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await finished(page);
  await button(page, "Compare").click();
  await page.getByRole("combobox", { name: "A second article" }).fill(title);
  await button(page, "Add curve").click();
  await expect(page.locator("#comparison")).toContainText("9 of 9 versions");
  await page.reload();
  await expect(page.locator("#comparison")).toContainText("9 of 9 versions");
  expect(String(await exported(page, "Chart as SVG"))).toContain(title);
  await button(page, "Stop comparing").click();
  expect(String(await exported(page, "Chart as SVG"))).not.toContain(title);
});

test("the reading view shades doubtful passages only, and steps through them", async ({ page, appUrl, wikiProxy }) => {
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await finished(page);
  await expect(sheet(page).locator(".infobox")).toContainText("Thomasina Orrery");
  await expect(sheet(page).locator(".references")).toContainText("Wrecks of a Coast That Never Was");
  const shaded = (await sheet(page).locator("mark").allTextContents()).join(" ");
  expect(shaded).toContain("built by aliens");
  expect(shaded).not.toContain("Nineteen ships");
  await expect(page.locator("#credit")).toContainText("written by its contributors");

  const listed = page.locator("#passages .passage");
  for (const at of [0, 1]) {
    await button(page, "Next passage").click();
    await expect(listed.nth(at)).toHaveAttribute("aria-current", "true");
    const words = listed.nth(at).locator(".excerpt strong, .excerpt:not(:has(strong))");
    await expect(async () =>
      expect(await highlighted(page)).toContain(/\w+/.exec(await words.textContent())[0]),
    ).toPass({ timeout: 20_000 });
  }

  // A footnote's link stays in the page, and must not be taken for a view.
  const before = page.url();
  await sheet(page).locator(".reference a").first().click();
  await expect(sheet(page).locator(".references li").first()).toBeInViewport();
  expect(page.url()).toBe(before);

  await button(page, "Wikitext").click();
  await expect(sheet(page).locator("mark.level-3").filter({ hasText: "aliens" })).toBeVisible();
});

test("a short passage is listed with the words around it", async ({ page, appUrl }) => {
  await openExample(page, appUrl);
  const excerpt = page.locator("#passages .excerpt", { has: page.getByText("900", { exact: true }) });
  await expect(excerpt).toHaveText("…was first lit in 1847. At 900 metres it is the TALLEST…");
});

test("Can I cite this? answers for a click, a selection and pasted text", async ({ page, appUrl, wiki, wikiProxy }) => {
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await finished(page);
  await clickWord(page, "aliens");
  await expect(inspector(page)).toContainText("1 word written by 203.0.113.66 (anonymous) on 1 Apr 2024");
  await expect(inspector(page)).toContainText("Not yet through a review.");
  await expect(link(inspector(page), "Permanent link to this version")).toHaveAttribute(
    "href",
    `${wikiProxy.origin}/w/index.php?oldid=${(await wiki.revisionIds(EXAMPLE_TITLE)).at(-1)}`,
  );

  const { from, to } = await placeOf(page, "Only two ships have struck the reef");
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
  await expect(inspector(page)).toContainText("7 words written by Pretend Puffin");
  await expect(inspector(page)).toContainText(/Has survived \d+ reviews.*Has a reference/);

  const find = async (text) => {
    await page.getByLabel("Paste a passage").fill(text);
    await button(page, "Find").click();
  };
  await find("smugglers hid a fortune in gold");
  await expect(inspector(page)).toContainText(/198\.51\.100\.42.*Has no reference/);
  await find("within 150 kilometres");
  await expect(page.locator("#cite")).toContainText(/In removed text.*Written by .*Removed by 203\.0\.113\.66/);
  await page.getByText("Recently removed text").click();
  await expect(page.locator("details")).toContainText("Removed by 203.0.113.66");
});

test("clicks land on the right word in wikitext with characters of every width", async ({
  page,
  appUrl,
  wiki,
  wikiProxy,
}) => {
  const title = "Wide characters (made up)";
  await wiki.importPages([
    { title, revisions: growing(8, (at) => `𐐷é 灯台 😀 ${`ü${at} `.repeat(400)} marker${at}x.`) },
  ]);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title }));
  for (const form of ["Article", "Wikitext"]) {
    await button(page, form).click();
    await finished(page);
    const at = form === "Article" ? 5 : 6;
    await clickWord(page, `marker${at}x`);
    await expect(inspector(page)).toContainText(new RegExp(`marker${at}x.*Madeup Editor ${at}`));
    await expect.poll(() => highlighted(page)).toBe(`marker${at}x`);
  }
});

test("recent edits show risk, reasons, the diff, the author's record and undo", async ({ page, appUrl, wikiProxy }) => {
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await link(page, "See the edits").click();
  const latest = page.locator("#edits li").first();
  await expect(latest).toContainText(/May be reverted: \d+%.*What raised the risk: /);
  await expect(latest.locator("ins").last()).toContainText("built by aliens");
  await expect(latest).toContainText(/On this article: .*Across the wiki: /);
  await expect(page.locator("#track-record")).toContainText(/Of 114 earlier edits, \d+ ended up reverted/);
  await page.locator("#network").getByText("Show as a table").click();
  await expect(page.locator("#network table")).toContainText("Contrary Cormorant");

  // The standard depth skips a reverted edit's text, so this diff has to be fetched.
  const reverted = page.locator("#edits li").filter({ hasText: /^203\.0\.113\.17/ });
  await button(reverted, "Show changes").click();
  await expect(reverted.locator(".diff")).toContainText("made of poo");

  await page.goto(await link(latest, "Undo on the wiki").getAttribute("href"));
  await expect(page.locator("#wpTextbox1")).toHaveValue(/tallest building within 150 kilometres/);
});

test("reasons for a risk say when they cover the author's earlier edits too", async ({ page, appUrl }) => {
  const revisions = exampleRevisions();
  const last = revisions.at(-1);
  revisions.push({ ...last, time: last.time + 60_000, text: last.text.replace("EVER ", "") });
  await openFiles(page, appUrl, exportFile({ title: "Run", revisions }));
  await openTab(page, "Edits");
  await expect(page.locator("#edits li").nth(0)).toContainText("What raised the risk, together with the author’s");
  await expect(page.locator("#edits li").nth(1)).toContainText("What raised the risk: ");
});

test("contributors are listed by share, with trust only on demand", async ({ page, appUrl }) => {
  await openExample(page, appUrl, { tab: "contributors" });
  const words = page.locator("#contributors td:nth-child(3)");
  await expect(words.first()).toBeVisible();
  const counts = (await words.allTextContents()).map(Number);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  const [trust, before] = [page.locator("#contributors td:last-child"), page.url()];
  await expect(trust.filter({ hasText: "%" })).toHaveCount(0);
  await trust.first().getByRole("button").click();
  await expect(trust.filter({ hasText: "%" })).toHaveCount(1);
  expect(page.url()).toBe(before);
  expect(JSON.parse(await exported(page, "Report as JSON"))).not.toHaveProperty("authors");
});

test("the link graph is fetched on request", async ({ page, appUrl, wiki, wikiProxy }) => {
  const pageOf = (title, text) => ({ title, revisions: [{ author: "Madeup Editor 1", text }] });
  await wiki.importPages([
    pageOf("Hub (made up)", "[[Spoke A]], [[Spoke B]] and [[Spoke C]]."),
    pageOf("Spoke A", "[[Hub (made up)]]"),
  ]);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: "Hub (made up)" }));
  await finished(page);
  await expect(verdict(page)).toHaveText("Too little review to judge");
  expect(wikiProxy.requests.filter(({ params }) => params.prop === "linkshere")).toEqual([]);
  await openTab(page, "Links");
  await expect(page.locator("#links dd")).toHaveText(["1", "3", "25.0%"]);
  await expect(page.getByRole("table", { name: "Links here" })).toContainText("Spoke A");
});

test("the paper's model shows its figures, and follows its priors", async ({ page, appUrl }) => {
  await openExample(page, appUrl, { tab: "models" });
  const result = page.locator("#paper [role=status]");
  await expect(result).toContainText("threshold of 0.842");
  await expect(page.locator("#statistics")).toContainText(/Revisions115.*administrators\d/);
  const [before, priors] = [await result.textContent(), await pixels(page.locator("#priors"))];

  await page.getByLabel("Alpha: administrator").fill("2");
  await page.keyboard.press("Tab");
  await expect(result).toContainText(/trust of 0\.[0-6].*under the paper’s threshold/);
  expect(await pixels(page.locator("#priors"))).not.toBe(priors);
  await button(page, "Reset").click();
  await expect(result).toHaveText(before);

  await page.getByRole("slider", { name: "Version" }).fill("44");
  await page.locator("#densities").getByText("Show as a table").click();
  await expect(page.locator("#densities thead")).toContainText(/Version 1, .*Version 44, /);
});

test("the tour points at each thing that it speaks of", async ({ page, appUrl }) => {
  await openExample(page, appUrl);
  await button(page, "Take the tour").click();
  for (const id of ["verdict", "curve", "picked-edit", "passages", "network", "paper"]) {
    await expect(page.locator(`#${id}.toured`)).toBeInViewport();
    await page.keyboard.press("Enter");
  }
  await expect(page.locator(".tour, .toured")).toHaveCount(0);
});
