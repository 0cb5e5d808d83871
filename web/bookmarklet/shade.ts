// Reads and shades the words of a rendered article, on the wiki itself and in the reading view.

/** What the wiki adds around an article's own words. A word in here could only be matched by mistake. */
const NOT_WRITTEN = [
  "style, script, svg, math, textarea",
  ".mw-editsection, .toc, .navbox, .shortdescription",
  ".reference, .mw-ref, .mw-cite-backlink",
].join(", ");

/** Part of one of the text nodes, in UTF-16 units. */
export interface TextRange {
  node: number;
  start: number;
  end: number;
}

/** The text nodes that may hold the article's words, in document order. */
export function textNodes(root: Node): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (node instanceof Element) return node.matches(NOT_WRITTEN) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    return node.nodeValue?.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
  });
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

/**
 * Wraps each range in a `<mark>`, which `decorate` then styles. Ranges come in document order and do not overlap.
 * The function that it returns puts the original nodes back as they were.
 */
export function shade<Range extends TextRange>(
  nodes: readonly Text[],
  ranges: readonly Range[],
  decorate: (mark: HTMLElement, range: Range) => void,
): () => void {
  // The original node stays in place with the text before its first mark, so scripts that hold it are not upset.
  const changed = new Map<Text, { text: string; added: ChildNode[] }>();
  for (const range of [...ranges].reverse()) {
    const node = nodes[range.node];
    if (!node?.parentNode || range.end > node.length) continue;
    const change = changed.get(node) ?? { text: node.data, added: [] };
    changed.set(node, change);
    const [after, inside] = [node.splitText(range.end), node.splitText(range.start)];
    const mark = document.createElement("mark");
    inside.replaceWith(mark);
    mark.append(inside);
    change.added.push(mark, after);
    decorate(mark, range);
  }
  return () => {
    for (const [node, { text, added }] of changed) {
      for (const piece of added) piece.remove();
      node.data = text;
    }
  };
}
