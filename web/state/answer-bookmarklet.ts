// Tells the wiki's page that opened this one what to shade, and tells it again as the analysis is refined.

import { effect, signal } from "@preact/signals";

import { answerBookmarklet } from "../bookmarklet/app-end.ts";
import type { Answer } from "../bookmarklet/protocol.ts";
import { explain, headline, passageNote, summary } from "../strings/wording.ts";
import { session } from "./app.ts";
import { changed, go } from "./route.ts";
import type { Session } from "./session.ts";
import type { Version } from "./version.ts";

/** The session whose findings the wiki's page now shows. */
export const shadedElsewhere = signal<Session>();

async function answerFrom(version: Version, texts: string[]): Promise<Answer> {
  const shades = await version.ask(async (article) =>
    article.shades(await article.placeRendered(texts), new Float32Array()),
  );
  const notes = version.report.verdict.passages.map((passage) => passageNote(passage, version));
  const ranges = shades.flatMap(({ node, start, end, passage }) =>
    passage === null ? [] : [{ node, start, end, passage, note: notes[passage] ?? "" }],
  );
  return { headline: headline(version.report), detail: summary(version.report), ranges };
}

/** Only the article that the page was opened on is ever spoken of. */
export function serveBookmarklet(): void {
  const opened = session.value;
  if (!opened) return;
  answerBookmarklet(({ revision, texts }, answer) => {
    let answered: Version | undefined;
    effect(() => {
      const [shown, status] = [opened.shown.value, opened.status.value];
      if (!shown) {
        if (status.kind === "failed") answer({ headline: explain(status.error), detail: "", ranges: [] });
      } else if (revision === 0 || shown.last.id === revision) {
        if (shown === answered) return;
        answered = shown;
        // A failure here is a crash, which the status reports, or a version that a newer one has replaced.
        answerFrom(shown, texts).then(
          (found) => {
            answer(found);
            shadedElsewhere.value = opened;
          },
          () => undefined,
        );
      } else if (!answered && shown.timeline.position(revision) !== undefined) {
        // Someone has edited the article since that page was loaded.
        go(changed({ oldid: String(revision) }), { replace: true });
      }
    });
  });
}
