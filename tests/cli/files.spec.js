// `revtrust analyze` on export files.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { EXAMPLE_GROUPS, exampleExport } from "../../example/index.js";
import { exportXml } from "../../scripts/export-xml.js";
import { corpus, EXAMPLE_TITLE, expect, need } from "../support/fixtures.js";
import { program } from "../support/needs.js";
import { buildCommand, capture } from "../support/product.js";
import { growingPage, jsonLines, test } from "./support.js";

const titles = (reports) => reports.map(({ title }) => title);
const dump = (...names) => exportXml(names.map((name, at) => growingPage(name, 3 + ((at * 7) % 40))));

/** The same export with only some of its revisions. */
function chunk(xml, keep) {
  let at = 0;
  return xml.replace(/<revision>.*?<\/revision>/gs, (revision) => (keep(at++) ? revision : ""));
}

test("JSON has each revision and each word, at its byte offset", async ({ reports, save }) => {
  const revisions = [
    { author: "Ada", text: "Søren wrote this line" },
    { author: "192.0.2.1", text: "Søren wrote rubbish line" },
    { author: "Bea", text: "Søren wrote this line" },
    { author: "Cy", text: "Søren wrote this line twice" },
  ];
  const file = save("page.xml", exportXml([{ title: "Tern", revisions }]));
  const [report] = await reports([file, "--words", "--seed", 5, "--admins", save("admins.txt", "User:bea\r\n")]);
  expect(report).toMatchObject({ title: "Tern", model: "survival", seed: 5, depth: null });
  expect(report.revisions).toMatchObject([
    { id: 1, author: "Ada", class: "registered", inserted: 4, deleted: 0, reverted: false },
    { id: 2, class: "anonymous", inserted: 1, deleted: 1, reverted: true },
    { id: 3, class: "admin", revert: true },
    { id: 4, inserted: 1, deleted: 0 },
  ]);
  expect(report.words.map(({ text, start, origin }) => `${text} ${start} ${origin}`)).toEqual([
    "Søren 0 1",
    "wrote 7 1",
    "this 13 1",
    "line 18 1",
    "twice 23 4",
  ]);
});

test("text leads with the verdict, and says when classes are unknown", async ({ analyze, save }) => {
  const lonely = await analyze([save("lonely.xml", exportXml([growingPage("Tern", 2)]))]);
  expect(lonely.stdout).toMatch(/^Tern: too little review to judge\n/);
  expect(lonely.stdout).toContain("Administrators, bots and blocks are unknown");
  expect(lonely.stdout).not.toContain("administrators 0%");
  const lists = ["--admins", save("admins.txt", EXAMPLE_GROUPS.admin.join("\n"))];
  const extras = ["--model", "paper", "--words", "--authors", "--removed"];
  const { stdout } = await analyze([save("example.xml", exampleExport()), ...lists, ...extras]);
  expect(stdout).not.toContain("blocks are unknown");
  for (const part of ["0.842", "\nAuthors\n", "\nRemoved passages\n", "\nWords\n"]) expect(stdout).toContain(part);
});

test("the reasons for a later edit of a run are said to be the run's", async ({ analyze, save }) => {
  const page = growingPage("Tern", 40);
  for (const text of ["LOL!!!! YOU SUCK", "LOL!!!! YOU"]) page.revisions.push({ author: "192.0.2.1", text });
  const { stdout } = await analyze([save("run.xml", exportXml([page]))]);
  expect(stdout).toMatch(/edit 41 .*\n +may be reverted: /);
  expect(stdout).toMatch(/edit 42 .*\n +may be reverted, together with its author's edits just before: /);
});

test("one of a thing is never plural", async ({ analyze, save }) => {
  const file = save("one.xml", exportXml([{ title: "Tern", revisions: [{ author: "Ada", text: "Word" }] }]));
  const { stdout } = await analyze([file]);
  expect(stdout).toMatch(/History: 1 revision, .*; 1 word in/);
  const edited = await analyze([save("long.xml", exportXml([growingPage("Tern", 40)]))]);
  expect(edited.stdout).toContain("Nobody has reviewed the latest edit.");
});

test("chunks join across files, within a file and from standard input", async ({ reports, save }) => {
  const xml = exportXml([growingPage("Tern", 30), growingPage("Gull", 30)]);
  const whole = await reports([save("whole.xml", xml), "--words"]);
  const [first, second, third] = [0, 1, 2].map((part) => chunk(xml, (at) => at % 3 === part || at % 10 === 0));
  const files = [save("late.xml.gz", gzipSync(third + first)), "-"];
  expect(await reports([...files, "--words"], { input: second })).toEqual(whole);
});

test("a missing chunk is pointed out", async ({ analyze, save }) => {
  let parent = 0;
  const xml = exportXml([growingPage("Tern", 9)]).replace(
    /<timestamp>/g,
    (tag) => `<parentid>${parent++}</parentid>${tag}`,
  );
  const part = (number) => chunk(xml, (at) => Math.floor(at / 3) === number);
  const [first, second, third] = [0, 1, 2].map((number) => save(`${number}.xml`, part(number)));
  expect((await analyze([third, first])).stderr).toContain("may be missing: revision 7 builds on 6");
  expect(await analyze([third, second])).toMatchObject({
    stderr: "",
    stdout: expect.stringContaining("older revisions"),
  });
  const whole = await analyze([third, first, second]);
  expect(whole).toMatchObject({ stderr: "", stdout: expect.not.stringContaining("older revisions") });
});

test("pages of two wikis with one title stay apart", async ({ reports, save }) => {
  const from = (language) =>
    save(`${language}.xml`, dump("Tern").replace("<case>", `<base>https://${language}.example/wiki/A</base><case>`));
  const found = await reports([from("en"), from("simple"), from("en")]);
  expect(found.map(({ wiki }) => wiki)).toEqual(["https://en.example/w/api.php", "https://simple.example/w/api.php"]);
});

test("--page and --at pick a page, and --at equals the history cut there", async ({ analyze, reports, save }) => {
  const xml = exportXml([growingPage("Arctic tern", 10), growingPage("Gull", 10)]);
  const file = save("both.xml", xml);
  expect(titles(await reports([file, "--page", "arctic_tern"]))).toEqual(["Arctic tern"]);
  const cut = chunk(xml, (at) => at >= 10 && at < 14);
  expect(await reports([file, "--at", 14])).toEqual(await reports([save("cut.xml", cut)]));
  expect(await analyze([file, "--page", "Auk"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no page "Auk"/),
  });
  expect(await analyze([file, "--at", 99])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/has a revision 99/),
  });
});

test("--jobs changes nothing, and authors are pooled across pages", async ({ reports, save }) => {
  const file = save("dump.xml", dump(...Array.from({ length: 200 }, (_, at) => `Page ${at}`)));
  const alone = await reports([file, "--authors", "--jobs", 1]);
  expect(await reports([file, "--authors", "--jobs", 5])).toEqual(alone);
  const pooled = alone.pop();
  const edits = (authors) => authors.find(({ author }) => author === "Writer 0").edits;
  expect(pooled.pages).toBe(200);
  expect(edits(pooled.authors)).toBe(alone.reduce((sum, { authors }) => sum + edits(authors), 0));
});

test("GNU parallel gives the same lines as one run", async ({ reports, save }) => {
  const files = [["A", "B"], ["C"], ["D", "E"]].map((names, at) => save(`dump${at}.xml.gz`, gzipSync(dump(...names))));
  const command = ["--keep-order", "--quote", buildCommand(), "analyze", "--jobs", "1", "--format", "json"];
  const { status, stdout } = await capture(
    need(() => program("parallel")),
    [...command, ":::", ...files],
  );
  expect(status).toBe(0);
  expect(jsonLines(stdout)).toEqual(await reports(files));
});

test("the paper's priors can be changed", async ({ analyze, reports, save }) => {
  const file = save("page.xml", exportXml([growingPage("Tern", 2)]));
  const [report] = await reports([file, "--model", "paper", "--draws", 20000, "--prior", "registered=30,70"]);
  expect(report.revisions[0].trust.mean).toBeCloseTo(0.3, 2);
  expect((await analyze([file, "--prior", "registered=30,70"])).stderr).toContain("without --model paper");
  expect(await analyze([file, "--prior", "admin=0,1"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/author prior/),
  });
});

test("bad sources and bad pages are named, and the rest are reported", async ({ analyze, save }) => {
  const cutShort = dump("Whole", "Cut short");
  const sources = [
    save("notes.xml", "Dear diary"),
    save("short.xml", cutShort.slice(0, -400)),
    "missing.xlm",
    save("damaged.xml", dump("Before", "Damaged", "After").replace("tells of Damaged", "tells &of; Damaged")),
  ];
  const { status, stdout, stderr } = await analyze([...sources, "--format", "json"]);
  expect(status).toBe(1);
  expect(titles(jsonLines(stdout))).toEqual(["Whole", "Before", "After"]);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringMatching(/notes.xml: not a MediaWiki XML export/),
    expect.stringMatching(/short.xml, in the page "Cut short": the file is truncated/),
    expect.stringMatching(/missing.xlm: no such file/),
    expect.stringMatching(/in the page "Damaged": the export is damaged/),
  ]);
});

test("an export of the current revision says how to get the history", async ({ analyze, save }) => {
  const current = exportXml([growingPage("Tern", 1)]).replace("<timestamp>", "<parentid>9</parentid><timestamp>");
  const { status, stdout, stderr } = await analyze([save("current.xml", current)]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain('untick "Include only the current revision"');
});

test("wiki text runs neither in a terminal nor in a spreadsheet nor in a plot", async ({ analyze, save }, testInfo) => {
  const hostile = "=1+1\u001b[2J\u009b2J\u202e<script>";
  const revisions = [`${hostile} and some more words to remove`, "Gone"].map((text) => ({
    author: hostile,
    comment: hostile,
    text,
  }));
  const file = save("hostile.xml", exportXml([{ title: hostile, revisions }]));
  const plot = testInfo.outputPath("plot.svg");
  const runs = [
    ["--words", "--authors", "--removed", "--plot", plot],
    ["--format", "json"],
    ["--format", "csv"],
    ["--format", "csv", "--authors"],
  ];
  const outputs = [];
  for (const options of runs) outputs.push((await analyze([file, ...options])).stdout);
  for (const output of [...outputs, readFileSync(plot, "utf8")]) {
    expect(output).toContain("=1+1");
    expect(output.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  }
  expect(JSON.parse(outputs[1]).revisions[0].comment).toBe(hostile);
  for (const csv of outputs.slice(2)) expect(csv).not.toMatch(/(?<!"')=/);
  expect(readFileSync(plot, "utf8")).not.toContain("<script");
});

test("CSV has one header, and a plot never replaces another kind of file", async ({ analyze, save }, testInfo) => {
  const file = save("dump.xml", exportXml([growingPage("Tern", 2), growingPage("Gull", 1)]));
  const rows = (await analyze([file, "--format", "csv"])).stdout.trim().split("\n");
  expect(rows.map((row) => row.split(",", 2).join())).toEqual(["title,id", '"Tern",1', '"Tern",2', '"Gull",3']);
  expect(new Set(rows.map((row) => row.split(",").length)).size).toBe(1);

  const plot = testInfo.outputPath("plot.svg");
  expect(await analyze([file, "--plot", plot])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/choose one with --page/),
  });
  expect(await analyze(["--plot", file, file])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/must end in .svg/),
  });
  await analyze([save("example.xml", exampleExport()), "--plot", plot]);
  expect(readFileSync(plot, "utf8")).toContain(EXAMPLE_TITLE);
});

for (const jobs of ["1", "3"]) {
  test(`a closed pipe is quiet with ${jobs} jobs`, async ({ save }) => {
    const file = save("dump.xml", dump(...Array.from({ length: 400 }, (_, at) => `Page ${at}`)));
    const child = spawn(buildCommand(), ["analyze", file, "--format", "json", "--jobs", jobs]);
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
    expect([status, stderr]).toEqual([0, ""]);
  });
}

test("completions know the options", async ({ revtrust }) => {
  for (const shell of ["bash", "zsh", "fish"]) {
    expect((await revtrust(["completions", shell])).stdout).toContain("look-up-authors");
  }
});

for (const folder of ["articles", "samples", "wikis"]) {
  test(`every file of the corpus's ${folder} is analysed`, async ({ analyze }) => {
    const files = readdirSync(corpus(folder)).map((name) => join(corpus(folder), name));
    const { status, stdout, stderr } = await analyze(files);
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout.match(/^Trust [01]\.\d{3} /gm).length).toBeGreaterThanOrEqual(files.length);
    expect(stdout).not.toMatch(/Trust NaN|risk NaN|interval NaN/);
  });
}
