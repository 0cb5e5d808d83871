// The address that users drag to their bookmarks.

import type { Settings } from "./protocol.ts";

/** The bundle of wiki-end.ts, which the build supplies. */
declare const BOOKMARKLET_CODE: string;

/** A `javascript:` URL that holds all of its code, and opens the app from where it is now served. */
export function bookmarkletUrl(words: Settings["words"]): string {
  const settings: Settings = { app: location.origin + location.pathname, words };
  return `javascript:${encodeURIComponent(`(settings=>{${BOOKMARKLET_CODE}})(${JSON.stringify(settings)})`)}`;
}
