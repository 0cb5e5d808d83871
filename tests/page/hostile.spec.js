// Text from a wiki or a file stays text. Script that ran would open a dialog, which fails any test.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { exportXml } from "../../scripts/export-xml.js";
import {
  button,
  curve,
  EXAMPLE_TITLE,
  expect,
  exported,
  file,
  finished,
  growing,
  openFiles,
  openTab,
  sheet,
  test,
  view,
} from "./helpers.js";

const MARKUP = `</script></style></title>"'><img class=injected src=x onerror=alert(1)><script>alert(2)</script>`;

async function expectOnlyText(page) {
  await finished(page);
  await expect(page.getByRole("heading", { level: 1 })).toContainText(MARKUP);
  await expect(sheet(page)).toContainText(MARKUP);
  await curve(page).hover();
  for (const tab of ["Contributors", "Edits"]) {
    await openTab(page, tab);
    await expect(page.locator(".panel")).toContainText(MARKUP);
    await expect(page.locator(".injected, a[href^=javascript]")).toHaveCount(0);
  }
}

test("markup and formulas in a file stay text in the page, its exports and its copy", async ({ page, appUrl }) => {
  const revisions = growing(6, (at) => `Line ${at} ${MARKUP}`).map((revision, at) => ({
    ...revision,
    author: `${"=+@-"[at % 4]}cmd ${MARKUP}`,
    comment: `=1+${at} ${MARKUP}`,
  }));
  const xml = exportXml([{ title: `=A1 ${MARKUP}`, revisions }]);
  await openFiles(
    page,
    appUrl,
    file("x.xml", xml.replace("<dbname>", "<base>javascript://a/wiki/%0aalert(3)</base>$&")),
  );
  await expectOnlyText(page);
  expect(String(await exported(page, "Revisions as CSV"))).not.toMatch(/(^|,)"?[=+@-](A1|cmd|1\+)/m);
  expect(String(await exported(page, "Chart as SVG"))).not.toMatch(/<(img|script)/);

  const path = test.info().outputPath("copy.html");
  writeFileSync(path, await exported(page, "Save an offline copy"));
  await page.goto(pathToFileURL(path).href);
  await expectOnlyText(page);
});

test("a wiki's HTML cannot run, load from elsewhere, style the page or pass for it", async ({
  page,
  appUrl,
  wikiProxy,
}) => {
  const elsewhere = new URL("elsewhere", appUrl).href;
  const attacks = `<script>alert(1)</script><img src=x onerror=alert(2)><svg onload=alert(3)><a href="#">x</a></svg>
    <a href="javascript:alert(4)">run</a><a href=" JaVaScRiPt:alert(5)">run</a><iframe src="${elsewhere}"></iframe>
    <math><mtext><table><mglyph><style><img src=x onerror=alert(6)></style></mglyph></table></mtext></math>
    <style>body{display:none}</style><link rel=stylesheet href="${elsewhere}"><img src="${elsewhere}">
    <meta http-equiv=refresh content="0;url=${elsewhere}"><form action="${elsewhere}"><input name=childNodes></form>
    <div id=verdict class="verdict good" style="position:fixed;inset:0" onclick=alert(7)>Forged</div>
    <mark class=doubtful>Forged</mark>`;
  // Large elements are copied by another path than small ones.
  const text = `${attacks}<div onclick=alert(8)><form onclick=alert(9)>${"<i>filler</i> ".repeat(300)}${attacks}</form></div>`;
  const forge = async (forward) => ({ ...(await forward()), body: Buffer.from(JSON.stringify({ parse: { text } })) });
  wikiProxy.intercept = ({ params }) => (params.action === "parse" ? forge : undefined);
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));

  await page.goto(view(appUrl, { wiki: wikiProxy.api, title: EXAMPLE_TITLE }));
  await expect(sheet(page)).toContainText("Forged");
  await finished(page);
  await expect(page.locator("#verdict, .verdict")).toHaveCount(1);
  const html = await sheet(page).innerHTML();
  expect(html).not.toMatch(
    /<(script|svg|iframe|style|link|meta|form|input)|\s(on\w+|style)=|javascript:|>Forged<\/mark>/i,
  );
  await sheet(page).getByText("run").first().click();
  expect(requested).not.toContain(elsewhere);
});

test("an address that names no web wiki is refused", async ({ page, appUrl }) => {
  await page.goto(view(appUrl, { wiki: "javascript://%0aalert(1)", title: MARKUP, oldid: MARKUP, tab: MARKUP }));
  await expect(page.getByRole("alert")).toContainText("not an http or https address");
  await expect(page.locator(".injected, a[href^=javascript]")).toHaveCount(0);
  await page.goto(view(appUrl, { wiki: "javascript://%0aalert(1)", view: "watch" }));
  await button(page, "Watch this wiki’s recent changes").click();
  await expect(page.getByRole("alert")).toContainText("not an http or https address");
});
