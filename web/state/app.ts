// Keeps the sessions in step with the URL.

import { computed, effect, signal, type Signal, untracked } from "@preact/signals";

import { type AuthorPriors, defaultOptions, parseWiki } from "#wasm";

import { offline } from "../io/assets.ts";
import { BUILT_IN, FileSession, hasFiles, keepFiles } from "./file-session.ts";
import { changed, go, revisionIn, type Route, route } from "./route.ts";
import type { Session } from "./session.ts";
import { WikiSession } from "./wiki-session.ts";

export const session = signal<Session>();
/** The second article, whose curve is laid over the first. */
export const comparison = signal<Session>();
/** The author priors of the paper's model, where the reader has changed them. */
export const ownPriors = signal<AuthorPriors>();
export const priors = computed(() => ownPriors.value ?? defaultOptions().priors);

/** Browsers' codes for the languages that Wikipedia names otherwise. */
const WIKIPEDIA_CODES: Partial<Record<string, string>> = { nb: "no", fil: "tl", yue: "zh-yue", gsw: "als" };

/** The wiki in which typed titles are looked up: the one in the URL, or the Wikipedia in the browser's language. */
export function homeWiki(): string {
  const language = /^[a-z]+/.exec(navigator.language)?.[0] ?? "en";
  return route.value.wiki ?? parseWiki(WIKIPEDIA_CODES[language] ?? language);
}

export function openFiles(files: File[]): void {
  if (files.length > 0) go({ wiki: route.value.wiki, file: keepFiles(files) });
}

function open(to: Route): Session | undefined {
  if (to.file !== undefined) return hasFiles(to.file) ? new FileSession(to.file, to.title) : undefined;
  if (offline || to.title === undefined || to.wiki === undefined) return undefined;
  return new WikiSession({ wiki: to.wiki, title: to.title, at: revisionIn(to) });
}

function follow(slot: Signal<Session | undefined>, to: Route): void {
  untracked(() => {
    if (!slot.value?.serves(to)) {
      slot.value?.close();
      slot.value = open(to);
      void slot.value?.start();
    }
    slot.value?.show(revisionIn(to));
  });
}

export function followRoute(): void {
  effect(() => {
    const { view, wiki, title, file, vs, vsfile } = route.value;
    if (offline && view !== "about" && file === undefined) {
      go({ file: BUILT_IN }, { replace: true });
    } else if (title !== undefined && file === undefined && wiki === undefined) {
      go(changed({ wiki: homeWiki() }), { replace: true });
    } else {
      follow(session, route.value);
      follow(comparison, { wiki, title: vs, file: vsfile });
    }
  });
  // Once the wiki has said which page was meant, the URL names it as the wiki does.
  effect(() => {
    const place = session.value instanceof WikiSession ? session.value.place.value : undefined;
    if (!place) return;
    untracked(() => {
      const oldid = route.value.oldid ?? place.at?.toString();
      go(changed({ wiki: place.wiki, title: place.title, oldid }), { replace: true });
    });
  });
}
