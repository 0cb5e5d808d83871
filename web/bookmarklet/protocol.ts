// What the bookmarklet, on the wiki, and the app that it opens say to each other.
//
// Wikipedia's security policy lets no script or frame in from the app's host, but two windows may still post messages.
// The app says that it is ready, the bookmarklet asks about the words on show, and the app answers, again whenever it
// has read more of the history. Each side names the other's origin when it sends, and checks it when it listens.

import type { TextRange } from "./shade.ts";

/** The key, in the app's URL fragment, that says that the bookmarklet opened it. */
export const OPENED_BY_BOOKMARKLET = "shade";

export interface Question {
  /** The revision on show, or else the latest that the page knows of. Special pages know of none, and send 0. */
  revision: number;
  /** Its text nodes; none on a history page. */
  texts: string[];
}

export interface ShadedRange extends TextRange {
  /** Ranges of one passage share this number. */
  passage: number;
  /** Why the passage is doubtful, in words. */
  note: string;
}

export interface Answer {
  /** The verdict, or why there is none. */
  headline: string;
  /** A line to go under it. */
  detail: string;
  /** In document order. */
  ranges: ShadedRange[];
}

/** A bookmark outlives any release of the app, so a message's meaning must never change under the same name. */
interface Messages {
  "revtrust:ready": null;
  "revtrust:question": Question;
  "revtrust:answer": Answer;
}

/** Another window, for as long as it shows a page of one origin. */
export function peer(other: Window, origin: string) {
  return {
    send<Kind extends keyof Messages>(kind: Kind, body: Messages[Kind]): void {
      other.postMessage({ kind, body }, origin);
    },
    on<Kind extends keyof Messages>(kind: Kind, handle: (body: Messages[Kind]) => void, signal?: AbortSignal): void {
      const listen = (event: MessageEvent<{ kind?: unknown; body: Messages[Kind] } | null>) => {
        if (event.source === other && event.origin === origin && event.data?.kind === kind) handle(event.data.body);
      };
      addEventListener("message", listen, signal && { signal });
    },
  };
}

/** What the page writes into the bookmarklet. */
export interface Settings {
  /** The app's address. */
  app: string;
  words: Record<"elsewhere" | "blocked" | "open" | "working" | "silent" | "next" | "undo" | "close", string>;
}
