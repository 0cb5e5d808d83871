// Playwright's `test`, with the product, the test wiki and its proxy as fixtures.

import { test as base, expect } from "@playwright/test";
import { EXAMPLE_GROUPS, EXAMPLE_TITLE, exampleRevisions } from "../../example/index.js";
import { corpusPath, mediawikiDirectory, Missing, program } from "./needs.js";
import { buildCommand, capture, chromiumOptions, serveSite } from "./product.js";
import { WikiProxy } from "./proxy.js";
import { Wiki } from "./wiki.js";

export { expect, EXAMPLE_TITLE };
export { offlineUrl } from "./product.js";
export { faults } from "./proxy.js";

/** What `find` gives. If that is not installed the test is skipped, or fails under REVTRUST_NO_SKIP=1. */
export function need(find) {
  try {
    return find();
  } catch (error) {
    if (!(error instanceof Missing) || process.env.REVTRUST_NO_SKIP === "1") throw error;
    console.log(`SKIPPED: ${error.message}`);
    base.skip(true, error.message);
  }
}

/** The path of a corpus file, such as "articles/Wisdom.xml.xz". */
export const corpus = (name) => need(() => corpusPath(name));

/** Starts another wiki than the shared one. The caller stops it. */
export function startWiki(options) {
  need(() => [program("php"), mediawikiDirectory()]);
  return Wiki.start(options);
}

export const test = base.extend({
  browser: [
    async ({ playwright }, use) => {
      const browser = await playwright.chromium.launch(need(chromiumOptions));
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],

  /** A test fails if a page asks for anything beyond loopback that the test does not answer through `route`. */
  async context({ context }, use) {
    const escaped = [];
    context.on("requestfailed", (request) => {
      if (request.failure().errorText.includes("ERR_NAME_NOT_RESOLVED")) escaped.push(request.url());
    });
    await use(context);
    expect(escaped, "requests that tried to leave loopback").toEqual([]);
  },

  /** The address of the built page, on another origin than the wiki. */
  appUrl: [
    async ({}, use) => {
      const site = await serveSite();
      await use(site.url);
      await site.close();
    },
    { scope: "worker" },
  ],

  /** One wiki for all tests, holding the example. A test that edits uses a title of its own. */
  wiki: [
    async ({}, use) => {
      const wiki = await startWiki();
      await wiki.importPages([{ title: EXAMPLE_TITLE, revisions: exampleRevisions() }]);
      await wiki.classify(EXAMPLE_GROUPS);
      await use(wiki);
      await wiki.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  /** A fresh proxy in front of that wiki. */
  async wikiProxy({ wiki }, use) {
    const proxy = await WikiProxy.start(wiki);
    await use(proxy);
    await proxy.stop();
  },

  /** Runs the command line: `await revtrust(args, {input})` gives `{status, stdout, stderr}`. */
  revtrust: [
    ({}, use) => {
      const path = buildCommand();
      return use((args, options) => capture(path, args, options));
    },
    { scope: "worker", timeout: 900_000 },
  ],
});
