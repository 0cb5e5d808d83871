// The view lives in the URL's fragment, so links, reload and Back work, and no server learns what is being read.

import { signal } from "@preact/signals";

const KEYS = ["view", "wiki", "title", "file", "oldid", "tab", "axis", "vs", "vsfile"] as const;

export type Route = Partial<Record<(typeof KEYS)[number], string>>;

function read(): Route {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, fragment.get(key) || undefined]));
}

export const route = signal(read());

addEventListener("hashchange", () => (route.value = read()));

export function href(to: Route): string {
  const fragment = new URLSearchParams(KEYS.flatMap((key) => (to[key] ? [[key, to[key]]] : [])));
  // Both are legal in a fragment, and addresses are easier to read with them.
  return `#${fragment.toString().replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

/** The current view with some of it changed. */
export const changed = (change: Route): Route => ({ ...route.value, ...change });

export function go(to: Route, { replace = false } = {}): void {
  if (href(to) === href(route.value)) return;
  history[replace ? "replaceState" : "pushState"](null, "", href(to));
  route.value = read();
}

/** The revision that a route asks for. */
export const revisionIn = ({ oldid }: Route) => (oldid && /^\d+$/.test(oldid) ? Number(oldid) : undefined);
