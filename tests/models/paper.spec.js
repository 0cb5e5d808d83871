// The paper's model against JAGS, the maintained successor of the program that the paper used.

import { mkdirSync, writeFileSync } from "node:fs";
import { exampleExport } from "../../example/index.js";
import { corpus, expect, need, test } from "../support/fixtures.js";
import { largestGap, writeJagsJob } from "../support/jags.js";
import { program } from "../support/needs.js";
import { capture } from "../support/product.js";

const DRAWS = 20_000;
const PAPER = ["--model", "paper", "--format", "json"];

async function compareWithJags(revtrust, args) {
  const jags = need(() => program("jags"));
  const { stdout, stderr, status } = await revtrust(["analyze", ...args, ...PAPER, "--draws", String(DRAWS)]);
  expect(status, stderr).toBe(0);
  const { revisions } = JSON.parse(stdout);

  const cwd = test.info().outputPath("jags");
  mkdirSync(cwd);
  const means = writeJagsJob(cwd, revisions, DRAWS);
  const run = await capture(jags, ["job.cmd"], { cwd });
  expect(run.status, run.stdout + run.stderr).toBe(0);
  const gap = largestGap(revisions, means());
  console.log(`${revisions.length} versions; largest gap from JAGS ${gap.toFixed(4)}`);
  expect(gap).toBeLessThan(0.015);
  return revisions;
}

test("every mean agrees with JAGS through blanking and restoring, with all four classes", async ({ revtrust }) => {
  const history = corpus("articles/Wisdom.xml.xz");
  const whole = JSON.parse((await revtrust(["analyze", history, ...PAPER])).stdout).revisions;
  // JAGS takes half a minute for every thousand versions, so the history ends soon after its first blanking.
  const blanking = whole.findIndex(({ size }) => size === 0);
  expect(blanking).toBeGreaterThan(0);
  const blocked = test.info().outputPath("blocked.txt");
  const undone = whole.filter((revision) => revision.reverted && revision.class === "registered");
  writeFileSync(blocked, undone.map(({ author }) => author).join("\n"));

  const revisions = await compareWithJags(revtrust, [
    ...[history, "--at", String(whole[blanking + 100].id)],
    ...["--admins", corpus("users/enwiki-admins.txt"), "--bots", corpus("users/enwiki-bots.txt"), "--blocked", blocked],
  ]);
  expect(revisions.map((revision) => revision.class)).toEqual(
    expect.arrayContaining(["admin", "registered", "anonymous", "blocked", "bot"]),
  );
});

test("every mean agrees with JAGS on a featured article", async ({ revtrust }) => {
  const history = corpus("samples/2006_Westchester_County_tornado.xml.xz");
  await compareWithJags(revtrust, [history, "--admins", corpus("users/enwiki-admins.txt")]);
});

test("every mean agrees with JAGS on the example", async ({ revtrust }) => {
  const history = test.info().outputPath("example.xml");
  writeFileSync(history, exampleExport());
  await compareWithJags(revtrust, [history]);
});
