// `train` and `evaluate` for trust and word origin.

import { readFileSync } from "node:fs";
import { exportXml } from "../../scripts/export-xml.js";
import { corpus, expect } from "../support/fixtures.js";
import { growingPage, tables, test } from "./support.js";

const ARTICLES = ["Abraham_Lincoln", "Ethics", "Love", "Morality", "Rocket", "Wisdom"];
const articles = (names) => names.map((name) => corpus(`articles/${name}.xml.xz`));

test("training rebuilds the shipped survival model", async ({ revtrust, save }) => {
  const lists = ["--admins", corpus("users/enwiki-admins.txt"), "--bots", corpus("users/enwiki-bots.txt")];
  const out = save("survival.json", "");
  const { status, stderr } = await revtrust(["train", "survival", ...articles(ARTICLES), ...lists, "--out", out]);
  expect(status, stderr).toBe(0);
  const [fitted, shipped] = [out, "crates/core/models/survival.json"].map((path) => JSON.parse(readFileSync(path)));
  for (const part of ["undoing", "rewriting", "unread"]) {
    for (const [name, weight] of Object.entries(shipped[part])) expect(fitted[part][name], name).toBeCloseTo(weight, 2);
  }
});

test("a model fitted to other articles ranks words better than their age", async ({ revtrust, save, reports }) => {
  const out = save("survival.json", "");
  expect((await revtrust(["train", "survival", ...articles(["Ethics", "Love"]), "--out", out])).status).toBe(0);
  const [morality] = articles(["Morality"]);
  const { Which } = await tables(revtrust, ["evaluate", "survival", morality, "--survival-model", out]);
  expect(Which[0].AUC).toBeGreaterThan(Which[0]["by age"]);

  const [[own], [shipped]] = [await reports([morality, "--survival-model", out]), await reports([morality])];
  expect(own.model_version).not.toBe(shipped.model_version);
  expect(own.trust.mean).not.toBe(shipped.trust.mean);
});

test("a history too short to learn from says so", async ({ revtrust, save }) => {
  const short = save("short.xml", exportXml([growingPage("Tern", 8)]));
  const trained = await revtrust(["train", "survival", short, "--out", save("survival.json", "")]);
  expect(trained).toMatchObject({ status: 1, stderr: expect.stringContaining("more than 20 reviews") });
  const evaluated = await revtrust(["evaluate", "survival", short]);
  expect(evaluated).toMatchObject({ status: 1, stderr: expect.stringContaining("20 reviews after it") });
});

test("few words get the wrong origin under scripted edits of real text", async ({ revtrust }) => {
  const { Words } = await tables(revtrust, ["evaluate", "origin", ...articles(["Wisdom"]), "--seed", "3"]);
  expect(Words.every(({ count }) => count > 0)).toBe(true);
  expect(Words.at(-1).revtrust).toBeLessThan(0.6);
});

test("the paper's experiment reads classes as they are saved, and cuts where told", async ({ revtrust, save }) => {
  const pages = Array.from({ length: 10 }, (_, at) => growingPage(`Bird ${at}`, at < 5 ? 40 + at : at));
  const dump = save("birds.xml", exportXml(pages));
  const run = (rows) => tables(revtrust, ["evaluate", "quality", dump, "--classes", save("classes.tsv", rows)]);
  const rows = pages.map(({ title }, at) => [title, at < 5 ? "featured" : "cleanup"]);

  const clean = await run(rows.map((row) => row.join("\t")).join("\n"));
  expect(clean.featured.find(({ measure }) => measure === "revisions")).toMatchObject({ AUC: 1, threshold: 24.5 });
  const saved = rows.map(([title, label]) => `"${title.replace(" ", "_")}"\t"${label.toUpperCase()}"\t`);
  expect(await run(`\uFEFFTitle\tClass\r\n\r\n${saved.join("\r\n")}`)).toEqual(clean);

  const { Table } = await run("Bird 0\tfeatured\t1.0\ta remark");
  expect(Table[0].mean).toBeCloseTo(23 / 33, 1);
  const missing = await revtrust(["evaluate", "quality", dump, "--classes", save("classes.tsv", "Bird 0\tgood\t999")]);
  expect(missing).toMatchObject({ status: 1, stderr: expect.stringContaining("has no revision 999") });
});
