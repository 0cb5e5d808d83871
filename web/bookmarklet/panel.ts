// The small box that the bookmarklet shows on the page. Everything in it is set as text.

const STYLE = `
:host { all: initial; color-scheme: light dark; position: fixed; z-index: 2147483647; right: 12px; bottom: 12px }
section {
  box-sizing: border-box; width: min(22rem, 100vw - 24px); padding: 12px 14px;
  border: 1px solid GrayText; border-radius: 10px; box-shadow: 0 6px 24px #0004;
  background: Canvas; color: CanvasText; font: 14px/1.4 system-ui, sans-serif;
}
small { opacity: .75 }
p { margin: 2px 0 }
p:first-child { font-weight: 600; font-size: 15px }
button { margin: 8px 8px 0 0; padding: 4px 10px; font: inherit; cursor: pointer }`;

export type Action = [label: string, act: () => void];

export class Panel {
  readonly #host = document.createElement("revtrust-panel");
  readonly #status = document.createElement("div");
  readonly #actions = document.createElement("div");

  constructor() {
    // A constructed sheet in a shadow root is out of reach of both the site's styles and its security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const root = this.#host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    const box = Object.assign(document.createElement("section"), { ariaLabel: "revtrust", dir: "auto", tabIndex: -1 });
    this.#status.role = "status";
    box.append(element("small", "revtrust"), this.#status, this.#actions);
    root.append(box);
    document.body.append(this.#host);
    // The box is last in the page, so a keyboard would otherwise have to pass every link to reach it.
    box.focus();
  }

  say(...lines: string[]): void {
    this.#status.replaceChildren(...lines.map((line) => element("p", line)));
  }

  offer(...actions: Action[]): void {
    this.#actions.replaceChildren(
      ...actions.map(([label, onclick]) => Object.assign(element("button", label), { onclick })),
    );
  }

  remove(): void {
    this.#host.remove();
  }
}

function element(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}
