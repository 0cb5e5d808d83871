// How many rendered words find their wikitext word, and whether it is the right one, on pages that MediaWiki rendered.

import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { exampleRevisions } from "../../example/index.js";
import { exportXml } from "../../scripts/export-xml.js";
import { wasmModule } from "../../scripts/wasm.js";
import { corpus, expect, need, test } from "../support/fixtures.js";
import { program } from "../support/needs.js";

/** The wikitext's byte offset for each aligned character, by "node:offset". */
async function align(wikitext, texts) {
  const wasm = await import("#wasm");
  wasm.initSync({ module: readFileSync(wasmModule) });
  const revisions = ["A stub.", wikitext].map((text) => ({ author: "Pretend Puffin", text }));
  const file = Buffer.from(exportXml([{ title: "Aligned", revisions }]));
  const picker = new wasm.PagePicker();
  picker.open({ size: file.length, read: (start, length) => file.subarray(start, start + length) });
  while (picker.step());
  const placed = new wasm.Article(picker.take()).placeRendered(texts);
  const sources = new Map();
  for (let at = 0; at < placed.length; at += 5) {
    const [node, start, end, source] = placed.slice(at, at + 4);
    for (let offset = start; offset < end; offset++) sources.set(`${node}:${offset}`, source);
  }
  return sources;
}

/** The text nodes that the bookmarklet would send, each with the part of the article that it is in. */
async function render(wiki, page, text) {
  const { parse } = await wiki.query({ action: "parse", contentmodel: "wikitext", text });
  return page.evaluate((html) => {
    const { body } = new DOMParser().parseFromString(html, "text/html");
    // The test wiki lacks most templates and all images, and shows their names instead.
    for (const link of body.querySelectorAll('a.new:is([title^="Template:"], [title^="File:"]), .mw-ext-cite-error'))
      link.remove();
    const part = (parent) =>
      parent.closest(".references")
        ? "references"
        : parent.closest(".infobox td")
          ? "infobox"
          : parent.closest("p")
            ? "prose"
            : "other";
    return window.shade.textNodes(body).map((node) => ({ text: node.data, part: part(node.parentElement) }));
  }, parse.text);
}

/** The share of each part's words that are aligned. The browser's rules, not the product's, say what a word is. */
async function coverage(wikitext, nodes) {
  const sources = await align(
    wikitext,
    nodes.map(({ text }) => text),
  );
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const found = {};
  nodes.forEach(({ text, part }, node) => {
    for (const { index, isWordLike } of segmenter.segment(text)) {
      if (isWordLike) (found[part] ??= []).push(sources.has(`${node}:${index}`));
    }
  });
  return Object.fromEntries(
    Object.entries(found).map(([part, words]) => [part, words.filter(Boolean).length / words.length]),
  );
}

/** Writes its own byte offset after each plain word, so that the wiki's rendering tells where the word came from. */
function tagged(wikitext) {
  const untouched = String.raw`<[^<>]*>|\{\{[^|{}]*|\|[^|{}=\n]*=|\[\[[^|\]]*`;
  const pattern = new RegExp(String.raw`${untouched}|(?<=[ =])([\p{L}\d]+)(?=[ ,|}\n]|\.\s)`, "gu");
  let [read, bytes] = [0, 0];
  return wikitext.replace(pattern, (whole, word, at) => {
    [read, bytes] = [at, bytes + Buffer.byteLength(wikitext.slice(read, at))];
    return word ? `${word}⟦${bytes}⟧` : whole;
  });
}

/** Of the tagged words that are aligned once the tags are taken off, the share that have the tag's offset. */
async function precision(wikitext, nodes) {
  const truth = [];
  const texts = nodes.map(({ text }, node) => {
    let removed = 0;
    return text.replace(/⟦(\d+)⟧/g, (tag, source, at) => {
      truth.push([`${node}:${at - removed - 1}`, Number(source)]);
      removed += tag.length;
      return "";
    });
  });
  const sources = await align(wikitext, texts);
  const judged = truth.filter(([place]) => sources.has(place));
  expect(judged.length).toBeGreaterThan(100);
  return judged.filter(([place, source]) => sources.get(place) === source).length / judged.length;
}

async function measure(wiki, page, wikitext) {
  const { outputFiles } = await build({
    entryPoints: ["web/bookmarklet/shade.ts"],
    globalName: "shade",
    bundle: true,
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  const shares = await coverage(wikitext, await render(wiki, page, wikitext));
  shares.right = await precision(wikitext, await render(wiki, page, tagged(wikitext)));
  console.log(
    Object.entries(shares)
      .map(([name, share]) => `${name} ${(share * 100).toFixed(1)}%`)
      .join(", "),
  );
  expect(shares.prose).toBeGreaterThanOrEqual(0.95);
  expect(shares.right).toBeGreaterThanOrEqual(0.98);
  return shares;
}

/** The last text in an export of the corpus. */
function latestText(name) {
  const tail = execFileSync("sh", ["-c", '"$0" -dc "$1" | tail -c 500000', need(() => program("xz")), corpus(name)]);
  const [, escaped] = [...tail.toString().matchAll(/<text[^>]*>([^<]+)<\/text>/g)].at(-1);
  const characters = { lt: "<", gt: ">", quot: '"', apos: "'", amp: "&" };
  return escaped.replace(/&(lt|gt|quot|apos|amp);/g, (_, name) => characters[name]);
}

test("the example is aligned, with its infobox and references", async ({ wiki, page }) => {
  const shares = await measure(wiki, page, exampleRevisions().at(-1).text);
  expect(shares).toMatchObject({ prose: 1, infobox: 1, references: 1, right: 1 });
});

for (const name of [
  "articles/Abraham_Lincoln",
  "articles/Rocket",
  "articles/Love",
  "samples/Milk_and_Serial",
  "samples/Britomart_Redeems_Faire_Amoret",
]) {
  test(`${name} is aligned`, async ({ wiki, page }) => {
    await measure(wiki, page, latestText(`${name}.xml.xz`));
  });
}
