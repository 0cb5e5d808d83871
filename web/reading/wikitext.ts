/** Blocks of about this many characters are laid out only when they come into view. */
const BLOCK = 3000;

/** The steps that fill `root` with wikitext, cut at line breaks. */
export function* showWikitext(text: string, root: HTMLElement): Generator<void> {
  for (let start = 0; start < text.length;) {
    const end = text.indexOf("\n", start + BLOCK) + 1 || text.length;
    root.appendChild(document.createElement("div")).append(text.slice(start, end));
    start = end;
    yield;
  }
}
