// Made-up histories of any size, the same on every run. Each case is a function from a size to pages.

const VOCABULARY = 30_000;

/** Seeded randomness (xorshift), and text whose words recur about as often as a language's do. */
function writer() {
  let state = 2_463_534_242;
  const random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(random() * limit);
  const syllable = (digit) => "bdfgklmnprstvz"[digit % 14] + "aeiou"[digit % 5];
  const spell = (rank) => (rank < 70 ? "" : spell(Math.floor(rank / 70))) + syllable(rank % 70);
  const word = () => spell(Math.floor(VOCABULARY ** random()));
  const words = (count) => Array.from({ length: count }, word);
  const sentence = () => `${words(6 + below(14)).join(" ")}.`;
  const paragraph = () => Array.from({ length: 3 + below(4) }, sentence).join(" ");
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return { below, word, words, sentence, paragraph, shuffled };
}

const page = (revisions, title = "Generated") => ({ title, revisions });

function* repeat(count, revision) {
  for (let at = 0; at < count; at++) yield revision(at);
}

/** An article that keeps its length while people reword it, and a tenth of whose edits are damage that is reverted. */
function* edited({ revisions, paragraphs, authors }, { below, word, sentence, paragraph } = writer()) {
  const lines = Array.from({ length: paragraphs }, paragraph);
  for (let at = 0; at < revisions; at++) {
    const line = below(paragraphs);
    if (at % 10 === 5) {
      const damaged = below(5) === 0 ? [word()] : lines.with(line, `${lines[line]} ${sentence().toUpperCase()}`);
      yield { author: `2001:db8::${(at % 0xffff).toString(16)}`, text: damaged.join("\n\n") };
      continue;
    }
    if (at % 10 !== 6) {
      const words = lines[line].split(" ");
      lines[line] = below(8) === 0 ? paragraph() : words.with(below(words.length), word()).join(" ");
    }
    yield { author: `Editor ${authors >= revisions ? at : below(authors)}`, text: lines.join("\n\n") };
  }
}

/** Twenty revisions of a text of one line, each of which changes a word. */
function oneLine(words, { below, word }) {
  return repeat(20, (at) => {
    words[below(words.length)] = word();
    return { author: `Editor ${at}`, text: words.join(" ") };
  });
}

/** Each is run at its size and at a tenth of it. */
export const GENERATED = [
  {
    name: "Revisions of a 20 KB article",
    size: 16_000,
    pages: (revisions) => [page(edited({ revisions, paragraphs: 60, authors: revisions / 4 }))],
  },
  {
    name: "Paragraphs in each of 500 revisions",
    size: 3000,
    pages: (paragraphs) => [page(edited({ revisions: 500, paragraphs, authors: 100 }))],
  },
  {
    name: "Pages of 10 revisions",
    size: 10_000,
    pages(count, write = writer()) {
      return repeat(count, (at) => page(edited({ revisions: 10, paragraphs: 6, authors: 5 }, write), `Page ${at}`));
    },
  },
  {
    name: "Words on one line (2 MB)",
    size: 440_000,
    pages: (count, write = writer()) => [page(oneLine(write.words(count), write))],
  },
  {
    name: "Repeats of one word",
    size: 300_000,
    pages: (count) => [page(oneLine(Array(count).fill("again"), writer()))],
  },
  {
    name: "Words shuffled by each of 20 revisions",
    size: 100_000,
    pages(count, { words, shuffled } = writer()) {
      const text = words(count).map((word, at) => (at % 80 === 79 ? `${word}\n\n` : `${word} `));
      return [page(repeat(20, (at) => ({ author: `Editor ${at}`, text: shuffled(text).join("") })))];
    },
  },
  {
    name: "Paragraphs shuffled by each of 20 revisions",
    size: 5000,
    pages(count, { paragraph, shuffled } = writer()) {
      const lines = Array.from({ length: count }, paragraph);
      return [page(repeat(20, (at) => ({ author: `Editor ${at}`, text: shuffled(lines).join("\n\n") })))];
    },
  },
  {
    name: "Revisions in an edit war",
    size: 5000,
    pages(count, { paragraph, word } = writer()) {
      const [shared, ...sides] = [60, 3, 3].map((length) => Array.from({ length }, paragraph).join("\n\n"));
      // Every other round changes a word too, so that it is no exact revert.
      const text = (at) => `${sides[at % 2]} ${at % 4 < 2 ? "" : word()}\n\n${shared}`;
      return [page(repeat(count, (at) => ({ author: `Editor ${at % 2}`, text: text(at) })))];
    },
  },
  {
    name: "Revisions of a 2 KB article",
    size: 100_000,
    pages: (revisions) => [page(edited({ revisions, paragraphs: 6, authors: 1000 }))],
  },
  {
    name: "Authors, one edit each",
    size: 50_000,
    pages: (revisions) => [page(edited({ revisions, paragraphs: 12, authors: revisions }))],
  },
];
