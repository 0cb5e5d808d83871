// Writes made-up histories in MediaWiki's export format, for the example, the tests and the benchmarks.

import { createHash } from "node:crypto";
import { isIP } from "node:net";

const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const FIRST_SAVED = Date.parse("2020-01-01T00:00:00Z");
const HOUR = 3_600_000;

/**
 * An export of pages, each `{title, namespace?, revisions}`. A revision is `{author, text, comment?, time?}`, with the
 * time in milliseconds; without one, revisions are an hour apart. They are numbered from 1.
 */
export function exportXml(pages) {
  return [...exportPieces(pages)].join("");
}

/** The same, piece by piece, for exports that are too large for one string. Any iterables will do. */
export function* exportPieces(pages) {
  yield `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Made-up wiki</sitename>
    <dbname>madeupwiki</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="10" case="first-letter">Template</namespace>
    </namespaces>
  </siteinfo>\n`;
  const userIds = new Map();
  let [pageId, id] = [0, 0];
  for (const { title, namespace = 0, revisions } of pages) {
    yield `  <page>\n    <title>${escape(title)}</title>\n    <ns>${namespace}</ns>\n    <id>${++pageId}</id>\n`;
    for (const revision of revisions) {
      if (!userIds.has(revision.author)) userIds.set(revision.author, userIds.size + 1);
      yield revisionXml(++id, userIds.get(revision.author), revision);
    }
    yield "  </page>\n";
  }
  yield "</mediawiki>\n";
}

function revisionXml(id, userId, { author, text, comment = "", time = FIRST_SAVED + id * HOUR }) {
  const contributor = isIP(author) ? `<ip>${author}</ip>` : `<username>${escape(author)}</username><id>${userId}</id>`;
  const sha1 = BigInt(`0x${createHash("sha1").update(text).digest("hex")}`);
  return `    <revision>
      <id>${id}</id>
      <timestamp>${new Date(time).toISOString().replace(/\.\d+/, "")}</timestamp>
      <contributor>${contributor}</contributor>
      <comment>${escape(comment)}</comment>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="${Buffer.byteLength(text)}" xml:space="preserve">${escape(text)}</text>
      <sha1>${sha1.toString(36).padStart(31, "0")}</sha1>
    </revision>\n`;
}
