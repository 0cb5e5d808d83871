// The module's bytes are bundled into this file, so Node and every bundler load it with no setting and no request.

import { Batch, initSync } from "../pkg/revtrust.js";
import module from "../pkg/revtrust_bg.wasm";
import { inFile } from "../web/io/blob-source.ts";
import { open } from "./sources.js";

initSync({ module });

export { defaultOptions } from "../pkg/revtrust.js";

export function analyze(files, options, users) {
  return [...reports(files, options ?? {}, users ?? [], { adjacent: false })];
}

export function analyzeEach(files, options, users) {
  return reports(files, options ?? {}, users ?? [], { adjacent: true });
}

function* reports(files, { onWarning = console.warn, ...options }, users, { adjacent }) {
  // Wikis compose accents, and some editors do not.
  const lists = users.map((list) => ({ ...list, names: list.names?.normalize?.() }));
  const batch = new Batch(options, lists, adjacent);
  let hasTrapped = false;
  try {
    for (const file of [files].flat()) yield* read(batch, open(file), onWarning);
    batch.finish();
    yield* ready(batch, onWarning);
  } catch (error) {
    hasTrapped = error instanceof WebAssembly.RuntimeError;
    throw error;
  } finally {
    // A trap leaves it borrowed, and freeing it would throw in place of the trap.
    if (!hasTrapped) batch.free();
  }
}

function* read(batch, source, onWarning) {
  function naming(action) {
    try {
      return action();
    } catch (error) {
      throw source.name === undefined ? error : inFile(source.name, error);
    }
  }
  try {
    naming(() => batch.open(source));
    while (naming(() => batch.step())) yield* ready(batch, onWarning);
  } finally {
    source.close?.();
  }
}

/** The reports of the pages that have been read whole. */
function* ready(batch, onWarning) {
  for (;;) {
    const [afterGap, report] = [batch.afterGap(), batch.take()];
    if (!report) return;
    if (afterGap !== undefined) {
      const cause = `revision ${afterGap} builds on one that is in none of the files`;
      onWarning(`a chunk of "${report.title}" may be missing: ${cause}`);
    }
    yield report;
  }
}
