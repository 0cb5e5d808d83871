// Made-up histories, and exports of them in awkward shapes.

/** A history in which a few people take turns to add a sentence. */
export function growing(count, sentence = (at) => `Survey ${at} counted marker${at}x gulls.`) {
  const revisions = [];
  for (let at = 0; at < count; at++) {
    const text = `${revisions.at(-1)?.text ?? ""}\n\n${sentence(at)}`.trim();
    revisions.push({ author: `Madeup Editor ${at % 7}`, comment: `Add survey ${at}`, text });
  }
  return revisions;
}

/** An export in which each revision names the one with the id before as its parent. */
export const withParents = (xml) =>
  xml.replace(/<id>(\d+)<\/id>\s*(?=<timestamp>)/g, (tag, id) =>
    id > 1 ? `${tag}<parentid>${id - 1}</parentid>` : tag,
  );

/** Makes a function that gives a slice of a one-page export's revisions, as Special:Export would. */
export function exportChunks(xml) {
  const [head, ...revisions] = withParents(xml).split(/(?=<revision>)|(?=<\/page>)/);
  const tail = revisions.pop();
  return (from, to) => head + revisions.slice(from, to).join("") + tail;
}
