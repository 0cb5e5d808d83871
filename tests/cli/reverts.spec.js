// `graph`, and `train` and `evaluate` for reverts. The graph's measures are checked against graphology.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Graph from "graphology";
import graphml from "graphology-graphml";
import { centrality } from "graphology-metrics";
import { exportXml } from "../../scripts/export-xml.js";
import { corpus, expect } from "../support/fixtures.js";
import { tables, test } from "./support.js";

const ARTICLES = 60;
const HOUR = 3_600_000;
const SPOILER = '=1+1 <b>&"';
const NO_WIKI = ["--api", "http://127.0.0.1:0/api.php"];

/** Uneven links, with repeats and self-links. Every seventh article has none. */
const targets = (from) => Array.from({ length: from % 7 }, (_, at) => ((from + 3) * (at + 1) ** 3) % (10 + 8 * at));

/** Each article is spoilt and repaired a few times, between edits that stand. */
function article(number) {
  const links = targets(number).map((to) => (to === 1 ? "[[short cut]]" : `[[bird_${to}|a bird]]`));
  const revisions = [];
  let text = links.join(" ");
  for (let round = 0; round < 6; round++) {
    text += `\nFact ${round} about bird ${number}.`;
    revisions.push({ author: `Writer ${(number + round) % 5}`, text, comment: "add a fact" });
    if ((number + round) % 3 > 0) continue;
    revisions.push({ author: round === 0 ? SPOILER : `192.0.2.${number}`, text: `${text} LOL` });
    revisions.push({ author: "Keeper", text, comment: round < 3 ? "rv" : "tidy" });
  }
  const timed = revisions.map((revision, at) => ({ ...revision, time: (at * ARTICLES + number) * HOUR }));
  return { title: `Bird ${number}`, revisions: timed };
}

const numbers = [...Array(ARTICLES).keys()];
const DUMP = exportXml([
  ...numbers.map(article),
  { title: "Short cut", revisions: [{ author: "Keeper", text: "#REDIRECT [[Bird 1]]" }] },
  { title: "Template:Birds", namespace: 10, revisions: [{ author: "Keeper", text: "[[Bird 2]]" }] },
]);

async function writeGraph(revtrust, name, args) {
  const folder = test.info().outputPath(name);
  const { Networks } = await tables(revtrust, ["graph", ...args, "--out", folder, ...NO_WIKI]);
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const summary = Object.fromEntries(Networks.map(({ measure, value }) => [measure, value]));
  return { folder, read, summary, network: (file) => graphml.parse(Graph, read(`${file}.graphml`)) };
}

function checkMeasures(graph) {
  const settled = { maxIterations: 5000, tolerance: 1e-13, getEdgeWeight: null };
  const pagerank = centrality.pagerank(graph, settled);
  const { hubs, authorities } = centrality.hits(graph, settled);
  const gaps = graph.mapNodes((node, found) => {
    const neighbours = graph.neighbors(node);
    const linked = neighbours.flatMap((one) => neighbours.filter((other) => graph.areNeighbors(one, other))).length;
    const expected = {
      in_degree: graph.inDegree(node),
      out_degree: graph.outDegree(node),
      pagerank: pagerank[node],
      hub: hubs[node],
      authority: authorities[node],
      clustering: linked && linked / (neighbours.length * (neighbours.length - 1)),
    };
    return Math.max(...Object.entries(expected).map(([name, value]) => Math.abs(found[name] - value)));
  });
  expect(Math.max(...gaps)).toBeLessThan(1e-6);
}

test("graph writes the three networks, with the measures that graphology finds", async ({ revtrust, save }) => {
  const { folder, read, summary, network } = await writeGraph(revtrust, "graph", [save("wiki.xml", DUMP)]);
  const links = network("links");
  const title = (node) => links.getNodeAttribute(node, "title");
  const expected = numbers.flatMap((from) => targets(from).map((to) => [from, to])).filter(([from, to]) => from !== to);
  expect(new Set(links.mapEdges((_, __, from, to) => `${title(from)}>${title(to)}`))).toEqual(
    new Set(expected.map(([from, to]) => `Bird ${from}>Bird ${to}`)),
  );
  checkMeasures(links);

  expect(summary).toMatchObject({ articles: ARTICLES, edits: 600, "reverted edits": 120, "revert edges": 61 });
  const reverts = network("reverts");
  const spoiler = reverts.findNode((_, { user }) => user === SPOILER);
  expect(reverts.getNodeAttributes(spoiler)).toMatchObject({ reverted: 20, in_degree: 1, revert_rate: 1 });
  expect(network("user-articles").size).toBe(summary["user-article pairs"]);
  expect(read("reverts.csv")).toContain(`Keeper,"'=1+1 <b>&""",20`);
  expect(read("edits.csv").trimEnd().split("\n")).toHaveLength(601);

  const plots = readdirSync(folder).filter((file) => file.endsWith(".svg"));
  expect(plots).toHaveLength(13);
  for (const plot of plots) expect(read("plots.csv")).toContain(`\n${plot.slice(0, -4)},`);
});

test("the measures of a real wiki agree with graphology", async ({ revtrust }) => {
  const { network } = await writeGraph(revtrust, "graph", [corpus("wikis/kswiki.xml.xz")]);
  expect(network("links").size).toBeGreaterThan(1000);
  checkMeasures(network("links"));
});

test("a link list gives the same graph however it was saved, or names its bad line", async ({ revtrust, save }) => {
  const dump = save("wiki.xml", DUMP);
  const list = "Bird 1\tBird 2\nBird 2\tShort cut\nBird 3\tElsewhere\n";
  const windows = `\ufeff${list.replaceAll(" ", "_").replaceAll("\n", "\r\n")}\r\n`;
  const quoted = list.replaceAll(/[^\t\n]+/g, '"$&"').replaceAll("\n", "\r");
  for (const saved of [list, windows, quoted, Buffer.from(windows, "utf16le"), gzipSync(list)]) {
    const { read } = await writeGraph(revtrust, "graph", [dump, "--links", save("links.tsv", saved)]);
    expect(read("links.csv")).toBe("from,to\nBird 1,Bird 2\nBird 2,Bird 1\n");
  }
  const bad = await revtrust(["evaluate", "ablation", dump, "--links", save("links.tsv", "a\tb\nc,d\n"), ...NO_WIKI]);
  expect(bad).toMatchObject({ status: 1, stderr: expect.stringContaining("line 2: expected two titles") });
  const reversed = await revtrust(["graph", dump, "--links", save("links.tsv", "To\tFrom\na\tb\n"), ...NO_WIKI]);
  expect(reversed).toMatchObject({ status: 1, stderr: expect.stringContaining("must be in the first column") });
});

test("evaluate prints the ablation and the labels' agreement", async ({ revtrust, save }) => {
  const dump = [save("wiki.xml", DUMP), ...NO_WIKI];
  const { Split, Logistic, Test } = await tables(revtrust, [
    "evaluate",
    "ablation",
    ...dump,
    "--test",
    "0.3",
    "--trees",
  ]);
  expect(Split.map(({ edits }) => edits)).toEqual([180, 240, 180]);
  expect(Logistic.filter(({ model }) => model === "baseline")).toHaveLength(1 + 7);
  expect(Test).toHaveLength(9);
  for (const row of Test) {
    expect(row.TP + row.FP + row.FN + row.TN).toBe(180);
    expect(row["ROC AUC"], row.model).toBeGreaterThan(0.9);
  }

  const agreement = async (...words) => (await tables(revtrust, ["evaluate", "labels", ...dump, ...words])).Edits[1];
  expect(await agreement()).toMatchObject({ second: "comments", both: 60, "first only": 60, "second only": 0 });
  expect(await agreement("--revert-words", "rv,tidy")).toMatchObject({ both: 120, kappa: 1 });
  const untagged = await revtrust(["evaluate", "ablation", ...dump, "--labels", "tags"]);
  expect(untagged).toMatchObject({ status: 1, stderr: expect.stringContaining("no revert tags") });
});

test("a real wiki's revert tags label an undo that identical text cannot see", async ({ revtrust, wiki }) => {
  const title = "Labelled by tags";
  const page = (top, bottom) => ({ text: `${top}\n\nOne.\n\nTwo.\n\nThree.\n\n${bottom}` });
  await wiki.edit("Labeller", title, page("Top.", "Bottom."));
  await wiki.edit("Admin", title, { undo: await wiki.edit("192.0.2.5", title, page("Spoilt.", "Bottom.")) });
  const buried = await wiki.edit("192.0.2.5", title, page("Spoilt again.", "Bottom."));
  await wiki.edit("Bystander", title, page("Spoilt again.", "A better bottom."));
  await wiki.edit("Admin", title, { undo: buried });
  await wiki.runJobs();
  const { Edits } = await tables(revtrust, ["evaluate", "labels", title, title.toLowerCase(), "--api", wiki.api]);
  expect(Edits[0]).toMatchObject({ second: "tags", edits: 5, both: 1, "first only": 0, "second only": 1 });
});

test("a model trained on another wiki is reproducible, and analyze uses it", async ({ revtrust, reports, save }) => {
  const dump = save("wiki.xml", DUMP);
  const [first, second] = ["first.risk", "second.risk"].map((name) => test.info().outputPath(name));
  for (const out of [first, second]) expect((await revtrust(["train", "risk", dump, "--out", out])).status).toBe(0);
  expect(readFileSync(first).equals(readFileSync(second))).toBe(true);

  const [shipped] = await reports([dump, "--page", "Bird 3"]);
  const [own] = await reports([dump, "--page", "Bird 3", "--risk-model", first]);
  expect(own.model_version).not.toBe(shipped.model_version);
  expect(own.revisions.map(({ risk }) => risk > 0.5)).toEqual(own.revisions.map(({ reverted }) => reverted));
});

for (const kind of ["risk", "survival"]) {
  test(`train ${kind} never overwrites another kind of file, and says so first`, async ({ revtrust, save }) => {
    for (const content of [DUMP, '{"format":1,"title":"A report"}']) {
      const out = save("precious", content);
      expect((await revtrust(["train", kind, "unread.xml", "--out", out])).stderr).toContain(`not a ${kind} model`);
      expect(readFileSync(out, "utf8")).toBe(content);
    }
    expect((await revtrust(["train", kind, "unread.xml", "--out", "no/model"])).stderr).toContain("does not exist");
  });
}

test("vandalism labels need no header, and a bad one is named", async ({ revtrust, save }) => {
  const args = (rows) => ["evaluate", "risk", save("wiki.xml", DUMP), "--vandalism", save("labels.tsv", rows)];
  for (const rows of ["1\tgood\n2\tbad\n", '\ufeff"id"\t"label"\r\n1\t"Good"\r\n\t\r\n2\t"BAD"\t\r\n']) {
    expect((await tables(revtrust, args(rows))).Vandalism).toMatchObject([{ edits: 2, bad: 0.5 }]);
  }
  expect((await revtrust(args("1\tgod\n"))).stderr).toContain('line 1: the label is "god"');
  expect((await revtrust(args("1\tgood\n\n1\tbad\n"))).stderr).toContain("line 3: revision 1 is labelled both");
});

test("the networks of two wikis are not mixed", async ({ revtrust, save }) => {
  const from = (site, name) => save(name, DUMP.replace("<case>", `<base>${site}/wiki/A</base><case>`));
  const labels = (site) =>
    revtrust(["evaluate", "labels", from("http://a.example", "1.xml"), from(site, "2.xml"), ...NO_WIKI]);
  expect((await labels("https://a.example")).status).toBe(0);
  expect(await labels("https://b.example")).toMatchObject({ status: 1, stderr: expect.stringContaining("two wikis") });
});

test("the shipped model is calibrated on a wiki that it never saw", async ({ revtrust }) => {
  const { Revert } = await tables(revtrust, ["evaluate", "risk", corpus("wikis/kswiki.xml.xz")]);
  expect(Revert[0].calibration).toBeLessThan(0.05);
  expect(Revert[0]["ROC AUC"]).toBeGreaterThan(0.75);
});
