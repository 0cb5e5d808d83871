// Copies a wiki's HTML into the page. Any site can pose as a wiki, so nothing in it may run, style the page or pass
// for part of it.

import DOMPurify, { type Config } from "dompurify";

const CONFIG = {
  ALLOWED_TAGS: `a abbr b bdi bdo blockquote br caption cite code dd del dfn div dl dt em figcaption figure h2 h3 h4 h5
    h6 hr i img ins kbd li ol p pre q rp rt ruby s samp section small span strong sub sup table tbody td tfoot th thead
    time tr u ul var wbr`.split(/\s+/),
  ALLOWED_ATTR: "alt class colspan dir height href id lang rowspan scope src start title width".split(" "),
  ALLOW_ARIA_ATTR: false,
  ALLOW_DATA_ATTR: false,
  SANITIZE_NAMED_PROPS: true,
  RETURN_DOM_FRAGMENT: true,
} satisfies Config;

/** What DOMPurify puts before ids. */
export const ID_PREFIX = "user-content-";

const LEFT_OUT = `.navbox, .mw-editsection, .noprint, .sistersitebox, .mw-empty-elt, [style*="display:none"],
  [style*="display: none"]`;

/** The wiki's classes that the reading view styles, or that mark words the wikitext does not hold. */
const KEPT_CLASSES = new Set(
  `infobox sidebar thumb thumbcaption gallery hatnote ambox wikitable hlist plainlist reference references mw-ref
  mw-cite-backlink shortdescription`.split(/\s+/),
);

/** An element with more descendants than this is copied in several steps. */
const STEP_ELEMENTS = 200;

const isCopiedInSteps = (element: Element) =>
  CONFIG.ALLOWED_TAGS.includes(element.localName) && element.getElementsByTagName("*").length > STEP_ELEMENTS;

function webAddress(address: string | null, base: string): URL | undefined {
  const url = address !== null && URL.canParse(address, base) ? new URL(address, base) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

function adaptLink(link: Element, base: string): void {
  const href = link.getAttribute("href");
  const url = webAddress(href, base);
  link.removeAttribute("href");
  // A picture's link has no name for a screen reader to say.
  if (!url || !link.textContent.trim()) return;
  if (href?.startsWith("#")) link.setAttribute("data-jump", href.slice(1));
  Object.assign(link, { href: url.href, target: "_blank", rel: "noreferrer" });
}

function adaptImage(image: Element, base: string): void {
  const url = webAddress(image.getAttribute("src"), base);
  // No third party learns what is being read.
  if (url && (url.host === new URL(base).host || /(^|\.)wikimedia\.org$/.test(url.host))) {
    Object.assign(image, { loading: "lazy", src: url.href, alt: image.getAttribute("alt") ?? "" });
  } else {
    image.remove();
  }
}

function adapt(element: Element, base: string): void {
  const classes = [...element.classList].filter((name) => KEPT_CLASSES.has(name));
  element.removeAttribute("class");
  if (classes.length > 0) element.classList.add(...classes);
  if (element.localName === "a") adaptLink(element, base);
  if (element.localName === "img") adaptImage(element, base);
}

function clean(node: Node, base: string): DocumentFragment {
  const fragment = DOMPurify.sanitize(node, CONFIG) ?? new DocumentFragment();
  for (const element of fragment.querySelectorAll("*")) adapt(element, base);
  return fragment;
}

function* copyChildren(from: Node, to: ParentNode, base: string): Generator<void> {
  for (const child of from.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) {
      to.append(child.textContent ?? "");
    } else if (child instanceof Element && isCopiedInSteps(child)) {
      const shell = clean(child.cloneNode(), base).firstElementChild;
      if (shell) to.append(shell);
      yield* copyChildren(child, shell ?? to, base);
    } else if (child instanceof Element) {
      to.append(clean(child, base));
      yield;
    }
  }
}

/** The steps that fill `root`. Relative links are resolved against `base`, the address of the version. */
export function* showRendered(html: string, root: HTMLElement, base: string): Generator<void> {
  // A parsed document is inert: it runs nothing and loads nothing.
  const { body } = new DOMParser().parseFromString(html, "text/html");
  yield;
  for (const element of body.querySelectorAll(LEFT_OUT)) element.remove();
  yield* copyChildren(body, root, base);
}
