// The app's end of the bookmarklet's protocol.

import { type Answer, OPENED_BY_BOOKMARKLET, peer, type Question } from "./protocol.ts";

/**
 * If the bookmarklet opened this window, calls `onQuestion` when it asks. Call this at start-up, while the URL is still
 * the bookmarklet's. `answer` may be called again as the analysis is refined.
 *
 * Only a page of the wiki that the URL names is heard, so no other site can learn anything from the app.
 */
export function answerBookmarklet(onQuestion: (question: Question, answer: (answer: Answer) => void) => void): void {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const api = fragment.get("wiki") ?? "";
  const opener = window.opener as Window | null;
  if (!opener || !fragment.has(OPENED_BY_BOOKMARKLET) || !/^https?:/.test(api) || !URL.canParse(api)) return;
  const wiki = peer(opener, new URL(api).origin);
  wiki.on("revtrust:question", (question) => onQuestion(question, (answer) => wiki.send("revtrust:answer", answer)));
  wiki.send("revtrust:ready", null);
}
