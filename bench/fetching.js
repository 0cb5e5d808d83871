// What each depth costs against a real MediaWiki, and how far the depths agree.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "../scripts/shell.js";
import { corpusPath } from "../tests/support/needs.js";
import { buildCommand, capture } from "../tests/support/product.js";
import { WikiProxy } from "../tests/support/proxy.js";
import { Wiki } from "../tests/support/wiki.js";
import { memory, table, time } from "./measure.js";

const LATENCY_MS = 100;
const BITS_PER_SECOND = 20e6;

const articles = () => readdirSync(corpusPath("articles")).map((name) => join(corpusPath("articles"), name));

/** Requests, bytes on the wire and time to the verdict at each depth, beside only downloading every text. */
export async function fetching() {
  const command = buildCommand({ release: true });
  const row = table(
    `Fetching at ${LATENCY_MS} ms and ${BITS_PER_SECOND / 1e6} Mbit/s: requests, bytes and time`,
    ...["Article", "`quick`", "`standard`", "`complete`", "Every text", "`standard`'s share of the bytes"],
  );
  const shares = [];
  const total = { standard: 0, everyText: 0 };
  for (const file of articles()) {
    const title = /(\w+)\.xml/.exec(file)[1].replaceAll("_", " ");
    const wiki = await Wiki.start();
    await wiki.importFile(file);
    const costs = [];
    for (const depth of ["quick", "standard", "complete"]) {
      const analyze = async (api) => {
        const { status, stderr } = await capture(command, ["analyze", title, "--api", api, "--depth", depth]);
        if (status !== 0) throw new Error(stderr);
      };
      costs.push(await cost(wiki, analyze));
    }
    costs.push(await cost(wiki, (api) => downloadEveryText(api, title)));
    await wiki.stop();
    total.standard += costs[1].bytes;
    total.everyText += costs[3].bytes;
    shares.push(costs[1].bytes / costs[3].bytes);
    row(title, ...costs.map((each) => `${each.requests}, ${memory(each)}, ${time(each)}`), percent(shares.at(-1)));
  }
  row("Mean", "", "", "", "", percent(shares.reduce((sum, share) => sum + share) / shares.length));
  row("All bytes together", "", "", "", "", percent(total.standard / total.everyText));
}

/** `quick` and `standard` beside `complete`, with each article cut at 40 points. */
export function depths() {
  run("cargo", ["bench", "--quiet", "-p", "revtrust-source", "--bench", "depths", "--", ...articles()]);
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;

async function cost(wiki, work) {
  const proxy = Object.assign(await WikiProxy.start(wiki), { latency: LATENCY_MS, bitsPerSecond: BITS_PER_SECOND });
  const started = performance.now();
  await work(proxy.api);
  const seconds = (performance.now() - started) / 1000;
  await proxy.stop();
  return { requests: proxy.requests.length, bytes: proxy.bytes, seconds };
}

async function downloadEveryText(api, titles) {
  const query = { action: "query", format: "json", formatversion: 2, titles, prop: "revisions", rvlimit: "max" };
  const fields = { rvprop: "ids|timestamp|user|comment|content", rvslots: "main" };
  for (let next = {}; next;) {
    const reply = await fetch(`${api}?${new URLSearchParams({ ...query, ...fields, ...next })}`);
    next = (await reply.json()).continue;
  }
}
