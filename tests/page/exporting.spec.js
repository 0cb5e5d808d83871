import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import {
  EXAMPLE_TITLE,
  expect,
  exported,
  exportFile,
  finished,
  growing,
  link,
  offlineUrl,
  openExample,
  openFiles,
  sheet,
  test,
  verdict,
  view,
} from "./helpers.js";

/** Lists the requests for anything but a file on disk or data within it. */
function watchRequests(page) {
  const requests = [];
  page.context().on("request", (request) => /^(file|data|blob):/.test(request.url()) || requests.push(request.url()));
  return requests;
}

async function openSaved(page, html) {
  const path = test.info().outputPath("copy.html");
  writeFileSync(path, html);
  await page.goto(pathToFileURL(path).href);
  await finished(page);
}

test("CSV, PNG and SVG are exported", async ({ page, appUrl }) => {
  await openExample(page, appUrl);
  const rows = String(await exported(page, "Revisions as CSV"))
    .trim()
    .split("\n");
  expect(rows).toHaveLength(116);
  expect(rows.at(-1)).toContain("203.0.113.66");
  const png = await exported(page, "Chart as PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1800]);
  expect(String(await exported(page, "Chart as SVG"))).toMatch(/^<svg.*Marrowick Light.*<polyline/s);
});

test("the offline page shows the example and analyses files, with no request", async ({ page, wikiProxy }) => {
  const requests = watchRequests(page);
  await page.goto(offlineUrl);
  await finished(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(EXAMPLE_TITLE);
  await expect(page.getByRole("combobox")).toHaveCount(0);

  await openFiles(page, offlineUrl, exportFile({ title: "Gulls", revisions: growing(12) }));
  await expect(sheet(page)).toContainText("marker11x");
  const copy = await exported(page, "Save an offline copy");

  // Not even an address that names a wiki makes it ask.
  await page.goto(view(offlineUrl, { wiki: wikiProxy.api, title: "Gulls", vs: "Terns" }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(EXAMPLE_TITLE);

  await openSaved(page, copy);
  await expect(sheet(page)).toContainText("marker11x");
  expect(requests).toEqual([]);
});

test("an offline copy is credited, and holds no reverted or hidden text", async ({ page, appUrl, wiki, wikiProxy }) => {
  const title = "Copied (made up)";
  const revisions = growing(9);
  const after = (at, text, comment) => ({ author: "192.0.2.7", comment, text: `${revisions[at].text}\n\n${text}` });
  revisions.splice(7, 0, after(6, "A hiddenword."));
  revisions.splice(4, 0, after(3, "A prankword.", "prankword was here"), revisions[3]);
  await wiki.importPages([{ title, revisions }]);
  await wiki.hide([(await wiki.revisionIds(title))[9]], ["content"]);
  await page.goto(view(appUrl, { wiki: wikiProxy.api, title }));
  await finished(page);
  await expect(page.locator("#coverage")).toContainText("11 of 12");
  const [headline, html] = [await verdict(page).textContent(), String(await exported(page, "Save an offline copy"))];

  const history = gunzipSync(Buffer.from(/id="asset-history"[^>]*base64,([^"]*)"/.exec(html)[1], "base64"));
  expect(["marker8x", "prankword", "hiddenword"].filter((word) => history.includes(word))).toEqual(["marker8x"]);

  const requests = watchRequests(page);
  await openSaved(page, html);
  await expect(verdict(page)).toHaveText(headline);
  await expect(page.getByText("An offline copy, saved on")).toBeVisible();
  await expect(link(page, "its contributors")).toHaveAttribute("href", /action=history/);
  await link(page, "Edits").click();
  await expect(page.locator("#track-record")).toContainText("1 ended up reverted");
  expect(requests).toEqual([]);
});
