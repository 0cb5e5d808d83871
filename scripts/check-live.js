// npm run check:live -- --contact ADDRESS [--api URL] [--title TITLE]
//
// Tries the assumptions about Wikipedia that the test wiki cannot. It reads only, one request at a time, and pauses as
// the robot policy asks. It does not provoke a rate limit.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { installBuildTools } from "./install.js";
import { fail } from "./shell.js";

const { api, title, contact } = parseArgs({
  options: {
    api: { type: "string", default: "https://en.wikipedia.org/w/api.php" },
    title: { type: "string", default: "Abraham Lincoln" },
    contact: { type: "string", default: process.env.REVTRUST_CONTACT ?? "" },
  },
}).values;
if (!contact) fail("Wikimedia asks scripts for a contact address: npm run check:live -- --contact you@example.org");

installBuildTools();
const { buildCommand, capture } = await import("../tests/support/product.js");
const ORIGIN = "https://revtrust.example";

async function send(url, { headers, ...options } = {}) {
  const started = performance.now();
  const identity = { "user-agent": `revtrust-check (${contact})`, origin: ORIGIN };
  const response = await fetch(url, { ...options, headers: { ...identity, ...headers } });
  const body = await response.text();
  await sleep(performance.now() - started > 1000 ? 5000 : 300);
  assert.ok(response.ok, `HTTP status ${response.status}, Retry-After ${response.headers.get("retry-after")}`);
  return { header: (name) => response.headers.get(name) ?? "", body };
}

const form = (params) => new URLSearchParams({ action: "query", format: "json", formatversion: 2, ...params });
const get = (params, options) => send(`${api}?${form({ ...params, origin: "*" })}`, options);
const ask = async (params) => JSON.parse((await get(params)).body);
const script = (name) => api.replace(/api\.php$/, name);

const LISTING = { prop: "revisions", rvprop: "ids|timestamp|flags|user|size|sha1|tags|comment", rvlimit: 500 };
const TEXTS = { prop: "revisions", rvprop: "ids|content", rvslots: "main" };
let listed;
const revisions = async () => (listed ??= (await ask({ ...LISTING, titles: title })).query.pages[0].revisions);
const newestIds = async (count) => (await revisions()).slice(0, count).map(({ revid }) => revid);

const checks = {
  async "Any origin may read replies and their Retry-After, and replies are compressed"() {
    const { header } = await get({ meta: "siteinfo" });
    assert.equal(header("access-control-allow-origin"), "*");
    assert.match(header("access-control-expose-headers"), /retry-after/i);
    assert.match(header("content-encoding"), /gzip|br|zstd/);
  },

  async "A preflight allows Api-User-Agent"() {
    const headers = { "access-control-request-method": "GET", "access-control-request-headers": "api-user-agent" };
    assert.match(
      (await get({}, { method: "OPTIONS", headers })).header("access-control-allow-headers"),
      /api-user-agent/i,
    );
  },

  async "A long query may be posted, logged out"() {
    const { header, body } = await send(`${api}?origin=*`, { method: "POST", body: form({ titles: title }) });
    assert.equal(header("access-control-allow-origin"), "*");
    assert.ok(JSON.parse(body).query.pages[0].pageid);
  },

  async "One request lists 500 revisions with their hashes, sizes and revert tags"() {
    const all = await revisions();
    assert.equal(all.length, 500);
    assert.ok(all.every(({ sha1, sha1hidden, size }) => size >= 0 && (sha1hidden || /^[\da-f]{40}$/.test(sha1))));
    assert.ok(
      all.some(({ tags }) => tags.includes("mw-reverted")),
      "no revision is tagged mw-reverted",
    );
  },

  async "Texts of up to 7 MiB come in one reply, and gzip leaves about a third"() {
    let bytes = 0;
    const batch = (await revisions()).slice(0, 50).filter(({ size }) => (bytes += size) <= 7 << 20);
    const { body } = await get({ ...TEXTS, revids: batch.map(({ revid }) => revid).join("|") });
    assert.equal(JSON.parse(body).query.pages[0].revisions.length, batch.length);
    const ratio = gzipSync(body).length / Buffer.byteLength(body);
    assert.ok(ratio < 0.4, `gzip leaves ${ratio.toFixed(2)}, so the page's estimates are too low`);
  },

  async "Authors' look-ups ride on a request for texts, 50 accounts and 50 addresses at once"() {
    const fifty = (name) => Array.from({ length: 50 }, (_, at) => name(at)).join("|");
    const { query, error } = await ask({
      ...TEXTS,
      revids: await newestIds(1),
      list: "users|blocks",
      ususers: fifty((at) => `Example ${at}`),
      usprop: "groups|blockinfo",
      bkusers: fifty((at) => `192.0.2.${at}`),
      bkprop: "user|flags",
    });
    assert.equal(error, undefined);
    assert.ok(
      query.users.length === 50 && Array.isArray(query.blocks) && query.pages[0].revisions[0].slots.main.content,
    );
  },

  async "Administrators are in sysop and bots in bot"() {
    for (const group of ["sysop", "bot"]) {
      const [{ name }] = (await ask({ list: "allusers", augroup: group, aulimit: 1 })).query.allusers;
      assert.ok((await ask({ list: "users", ususers: name, usprop: "groups" })).query.users[0].groups.includes(group));
    }
  },

  async "Blocks say whether they are partial, in both lists"() {
    const { blocks } = (await ask({ list: "blocks", bkshow: "account", bkprop: "user|flags", bklimit: 500 })).query;
    for (const partial of [false, true]) {
      const block = blocks.find((each) => each.user && each.partial === partial);
      assert.ok(block, `no block with partial=${partial} among the latest`);
      const [user] = (await ask({ list: "users", ususers: block.user, usprop: "blockinfo" })).query.users;
      assert.equal(user.blockpartial, partial);
    }
  },

  async "Stewards are listed by globalallusers"() {
    const { query } = await ask({ list: "globalallusers", agugroup: "steward", agulimit: 500 });
    assert.ok(query?.globalallusers?.[0].name, "the list is missing");
  },

  async "Temporary accounts start with ~2 and are in temp"() {
    const { recentchanges } = (await ask({ list: "recentchanges", rcprop: "user", rclimit: 500 })).query;
    const name = recentchanges.find(({ temp }) => temp)?.user ?? "none among the recent changes";
    assert.match(name, /^~2/);
    assert.ok((await ask({ list: "users", ususers: name, usprop: "groups" })).query.users[0].groups.includes("temp"));
  },

  async "Deleted revisions are named in badrevids"() {
    assert.ok((await ask({ ...TEXTS, revids: 2_147_483_000 })).query.badrevids[2_147_483_000]);
  },

  async "Database lag is an error with status 200 and a Retry-After"() {
    const { header, body } = await get({ meta: "siteinfo", maxlag: -2 });
    assert.equal(JSON.parse(body).error.code, "maxlag");
    assert.ok(Number(header("retry-after")) > 0);
  },

  async "Titles are suggested, and versions rendered with their paragraphs"() {
    assert.equal((await ask({ list: "prefixsearch", pssearch: title })).query.prefixsearch[0].title, title);
    const { parse } = await ask({ action: "parse", oldid: await newestIds(1), prop: "text", disableeditsection: 1 });
    assert.match(parse.text, /mw-parser-output.*<p\b/s);
  },

  async "The REST API counts a page's edits for any origin"() {
    const { header, body } = await send(
      `${script("rest.php")}/v1/page/${encodeURIComponent(title)}/history/counts/edits`,
    );
    assert.ok(JSON.parse(body).count >= (await revisions()).length);
    assert.ok(["*", ORIGIN].includes(header("access-control-allow-origin")), "no CORS header");
  },

  async "Articles let a bookmarklet run and hear from the window that it opens"() {
    const { header } = await send(`${script("index.php")}?${new URLSearchParams({ title })}`);
    const scripts = /script-src[^;]*/.exec(header("content-security-policy"))?.[0];
    if (scripts) assert.match(scripts, /'unsafe-inline'/);
    assert.notEqual(header("cross-origin-opener-policy").split(";")[0], "same-origin");
  },

  async "revtrust analyze gives a quick verdict"() {
    const options = ["--api", api, "--contact", contact, "--depth", "quick", "--format", "json"];
    const { status, stdout, stderr } = await capture(buildCommand(), ["analyze", `[[${title}]]`, ...options]);
    assert.equal(status, 0, stderr);
    assert.ok(JSON.parse(stdout).coverage.classes_known);
  },
};

for (const [assumption, check] of Object.entries(checks)) {
  try {
    await check();
    console.log(`ok      ${assumption}`);
  } catch (error) {
    process.exitCode = 1;
    console.log(
      `FAILED  ${assumption}\n${String(error.cause ?? error.message)
        .trim()
        .replace(/^/gm, "          ")}`,
    );
  }
}
console.log("\nNot tried: the rate limit itself, and whether Api-User-Agent pools visitors under one limit.");
