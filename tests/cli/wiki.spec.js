// `revtrust analyze` against a real MediaWiki.

import { exampleExport } from "../../example/index.js";
import { capture } from "../support/product.js";
import { corpus, EXAMPLE_TITLE, expect, faults } from "../support/fixtures.js";
import { growingPage, test } from "./support.js";

const classes = ({ revisions }) => Object.fromEntries(revisions.map((it) => [it.author, it.class]));
const failure = (message) => ({ status: 1, stdout: "", stderr: expect.stringMatching(message) });

test("a fetched page has the figures of its export", async ({ reports, save, wikiProxy }) => {
  const options = ["--api", wikiProxy.api, "--depth", "complete", "--contact", "me@example.org"];
  const [fetched] = await reports([EXAMPLE_TITLE, ...options]);
  const [read] = await reports([save("example.xml", exampleExport()), "--look-up-authors", ...options]);
  const figures = ({ revisions }) => revisions.map((revision) => ({ ...revision, id: 0 }));
  expect(figures(fetched)).toEqual(figures(read));
  expect(fetched).toMatchObject({ trust: read.trust, depth: "complete", wiki: wikiProxy.api, language: "en" });
  expect(new Set(Object.values(classes(fetched)))).toEqual(
    new Set(["admin", "registered", "anonymous", "blocked", "bot"]),
  );
  expect(wikiProxy.mostAtOnce).toBe(1);
  expect(wikiProxy.requests[0].headers["user-agent"]).toMatch(/^revtrust\/[\d.]+ \(me@example.org\)$/);
});

test("addresses, redirects and --at find the page and the version", async ({ reports, wiki, wikiProxy }) => {
  await wiki.importPages([growingPage("Küste/Tern", 6)]);
  await wiki.edit("Writer 1", "Sea swallow", { text: "#REDIRECT [[Küste/Tern]]" });
  const ids = await wiki.revisionIds("Küste/Tern");
  const index = `${wikiProxy.origin}/w/index.php`;
  const sources = [
    wikiProxy.articleUrl("Küste/Tern"),
    "sea_swallow",
    `${index}?oldid=${ids[1]}`,
    `${index}?diff=next&oldid=${ids[1]}`,
  ];
  const found = await reports([...sources, "--api", wikiProxy.api]);
  found.push(...(await reports(["Sea swallow", "--at", ids[3], "--api", wikiProxy.api])));
  expect(found.map(({ title, revisions }) => `${title} ${revisions.length}`)).toEqual(
    [6, 6, 2, 3, 4].map((length) => `Küste/Tern ${length}`),
  );
});

test("partial blocks and hidden fields are told apart from the real thing", async ({ reports, wiki, wikiProxy }) => {
  const title = "Blocks and hiding";
  const authors = ["Partly Blocked", "Wholly Blocked", "198.51.100.1", "198.51.100.2", "2001:db8::7", "Shy", "Last"];
  const ids = [];
  for (const author of authors) ids.push(await wiki.edit(author, title, { appendtext: `\nWords ${ids.length} here.` }));
  await wiki.classify({ blocked: ["Wholly Blocked", "198.51.100.2", "2001:db8::7"] });
  for (const user of ["Partly Blocked", "198.51.100.1"]) {
    await wiki.act("Admin", { action: "block", user, partial: 1, pagerestrictions: title, allowusertalk: 1 });
  }
  await wiki.hide([ids[5]], ["content", "user", "comment"]);
  const [report] = await reports([title, "--api", wikiProxy.api]);
  expect(report.revisions.map((revision) => revision.class).join(" ")).toBe(
    "registered blocked anonymous blocked blocked unknown registered",
  );
  expect(report.revisions[5]).toMatchObject({ author: "", comment: null, deleted: 0, estimated: true });
  expect(report.coverage).toMatchObject({ read: 6, hidden: 1, not_fetched: 0 });
});

test("faults and an edit during the run leave the result of a clean one", async ({ reports, wiki, wikiProxy }) => {
  await wiki.importPages([growingPage("Stormy", 330)]);
  const args = ["Stormy", "--api", wikiProxy.api, "--words"];
  const clean = await reports(args);
  const start = wikiProxy.requests.length;
  const pending = Object.values(faults).filter((fault) => fault !== faults.hang);
  wikiProxy.intercept = async (_, index) => {
    if (index === start + 2) await wiki.edit("Latecomer", "Stormy", { appendtext: "\nLate news." });
    return (index - start) % 2 === 0 ? pending.shift() : undefined;
  };
  expect(await reports(args)).toEqual(clean);
  expect(pending).toEqual([]);
  const [limited, retry] = wikiProxy.requests.slice(start);
  expect(retry.started - limited.started).toBeGreaterThanOrEqual(1000);
});

test("a run that cannot finish reports nothing but the cause", async ({ analyze, wikiProxy }) => {
  const api = ["--api", wikiProxy.api];
  expect(await analyze(["No such bird", ...api])).toEqual(failure(/"No such bird" does not exist/));
  expect(await analyze(["Special:Random", ...api])).toEqual(failure(/special page has no history/));
  expect(await analyze([EXAMPLE_TITLE, "--at", 1, ...api])).toEqual(failure(/revision 1 .* another page/));
  expect(await analyze([EXAMPLE_TITLE])).toEqual(failure(/cannot reach the wiki at http:\/\/127.0.0.1:0/));

  const refusal = () => ({ status: 429, headers: { "retry-after": "3600" }, body: Buffer.from("") });
  wikiProxy.intercept = ({ params }) => params.revids && refusal;
  expect(await analyze([EXAMPLE_TITLE, ...api])).toEqual(failure(/try again in 3600 seconds/));
});

test("a mistyped file name never reaches the wiki", async ({ analyze, wikiProxy }) => {
  const { status, stderr } = await analyze(["secret.xml.bz2", "tests/secret", "secret.xlm", "--api", wikiProxy.api]);
  expect([status, stderr.match(/no such file/g).length, wikiProxy.requests]).toEqual([1, 3, []]);
});

test("on a real history quick is short, and both depths agree with complete", async ({ reports, wiki, wikiProxy }) => {
  test.slow();
  await wiki.importFile(corpus("articles/Morality.xml.xz"));
  const fetch = async (depth) => {
    wikiProxy.requests = [];
    const [report] = await reports(["Morality", "--api", wikiProxy.api, "--depth", depth, "--words"]);
    const authors = new Map(report.revisions.map(({ id, author }) => [id, author]));
    const wordAuthors = report.words.map(({ origin }) => authors.get(origin));
    return { trust: report.trust.mean, wordAuthors, requests: wikiProxy.requests.length, bytes: wikiProxy.bytes };
  };
  const [quick, standard, complete] = [await fetch("quick"), await fetch("standard"), await fetch("complete")];
  expect(quick.requests).toBeLessThanOrEqual(10);
  expect(Math.abs(quick.trust - complete.trust)).toBeLessThan(0.02);
  expect(Math.abs(standard.trust - complete.trust)).toBeLessThan(0.01);
  expect(standard.bytes).toBeLessThan(complete.bytes / 2);
  const same = standard.wordAuthors.filter((author, at) => author === complete.wordAuthors[at]);
  expect(same.length / complete.wordAuthors.length).toBeGreaterThan(0.96);
});

test("check:live passes what a plain MediaWiki does, and fails what only Wikipedia does", async ({ wikiProxy }) => {
  const args = [
    "scripts/check-live.js",
    "--api",
    wikiProxy.api,
    "--title",
    EXAMPLE_TITLE,
    "--contact",
    "me@example.org",
  ];
  const { status, stdout } = await capture(process.execPath, args);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^ok +Authors' look-ups ride on a request for texts/m);
  expect(stdout).toMatch(/^ok +revtrust analyze/m);
  expect(stdout).toMatch(/^FAILED +Stewards/m);
});
