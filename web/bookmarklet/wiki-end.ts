// The bookmarklet itself. It opens the app on the page being viewed, and shades that page with the app's answer.

import { type Action, Panel } from "./panel.ts";
import { type Answer, OPENED_BY_BOOKMARKLET, peer, type Settings } from "./protocol.ts";
import { shade, textNodes } from "./shade.ts";
import { type Viewed, viewed } from "./viewed.ts";

/** The link that holds this code also defines these. */
declare const settings: Settings;

const UNDO_EVENT = "revtrust:undo";
/** How long the app has to say that it is ready. A later word from it is still heard. */
const PATIENCE_MS = 8000;
// The colour is translucent so that it suits light and dark skins, and the underline shows without it.
const MARK_STYLE =
  "background:#f5a62355;color:inherit;text-decoration:underline wavy #c77700 1px;text-underline-offset:3px";

const { app, words } = settings;

// A second click starts afresh.
dispatchEvent(new Event(UNDO_EVENT));
const running = new AbortController();
const panel = new Panel();
let unshade: (() => void) | undefined;

function undo(): void {
  running.abort();
  unshade?.();
  panel.remove();
}
addEventListener(UNDO_EVENT, undo, { signal: running.signal });
const dismiss: Action = [words.close, undo];

function start(page: Viewed): void {
  const route = { wiki: page.api, title: page.title, ...(page.isOld && { oldid: String(page.revision) }) };
  const opened = window.open(`${app}#${new URLSearchParams({ ...route, [OPENED_BY_BOOKMARKLET]: "1" }).toString()}`);
  if (!opened) {
    panel.say(words.blocked);
    panel.offer([words.open, () => start(page)], dismiss);
    return;
  }
  panel.say(words.working);
  panel.offer(dismiss);

  const nodes = page.content ? textNodes(page.content) : [];
  const texts = nodes.map((node) => node.data);
  const silence = setTimeout(() => panel.say(words.silent), PATIENCE_MS);
  const revtrust = peer(opened, new URL(app).origin);
  const ask = () => {
    clearTimeout(silence);
    awaitAnswer(opened);
    panel.say(words.working);
    revtrust.send("revtrust:question", { revision: page.revision, texts });
  };
  revtrust.on("revtrust:ready", ask, running.signal);
  revtrust.on("revtrust:answer", (answer) => show(answer, nodes, texts), running.signal);
}

/** No event tells of another window's closing, and the box would wait for ever. */
function awaitAnswer(opened: Window): void {
  if (unshade || running.signal.aborted) return;
  if (opened.closed) undo();
  else setTimeout(() => awaitAnswer(opened), 500);
}

function show({ headline, detail, ranges }: Answer, nodes: Text[], texts: string[]): void {
  unshade?.();
  const firstMarks = new Map<number, HTMLElement>();
  // The wiki's own scripts may have rewritten some text since it was sent.
  const current = ranges.filter(({ node }) => nodes[node]?.data === texts[node]);
  unshade = shade(nodes, current, (mark, { passage, note }) => {
    mark.style.cssText = MARK_STYLE;
    mark.title = note;
    firstMarks.set(passage, mark);
  });

  const stops = [...firstMarks.values()].reverse();
  let visited = 0;
  const next = () => {
    const mark = stops[visited++ % stops.length];
    mark?.scrollIntoView({ block: "center" });
    mark?.animate({ outline: ["3px solid #c77700", "3px solid transparent"] }, 2000);
    panel.say(headline, mark?.title ?? detail);
  };
  panel.say(headline, detail);
  if (stops.length > 0) panel.offer([words.next, next], [words.undo, undo]);
  else panel.offer(dismiss);
}

const page = viewed();
if (page) {
  start(page);
} else {
  panel.say(words.elsewhere);
  panel.offer(dismiss);
}
