import { useId, useState } from "preact/hooks";

import { parseTarget, parseWiki } from "#wasm";

import { sleep } from "../io/abort.ts";
import { askWiki } from "../io/network.ts";
import { homeWiki } from "../state/app.ts";
import { changed, go } from "../state/route.ts";
import { t } from "../strings/index.ts";
import { useAction, useAsync } from "./hooks.ts";
import { Icon } from "./icon.tsx";
import { hostOf, Problem } from "./parts.tsx";

const TYPING_PAUSE_MS = 200;

async function suggest(wiki: string, typed: string, signal: AbortSignal): Promise<string[]> {
  // An address is no prefix of a title, and may be meant for another wiki.
  if (typed.trim() === "" || /\/\/|\.\w+\//.test(typed)) return [];
  await sleep(TYPING_PAUSE_MS, signal);
  return askWiki(wiki, { kind: "suggest", value: typed.trim() }, signal);
}

interface TitleFieldProps {
  wiki: string;
  label: string;
  placeholder?: string;
  action: string;
  /** May throw, to refuse what was typed. */
  onPick: (typed: string) => unknown;
}

/** A field for a title or an address, with the wiki's suggestions. */
export function TitleField({ wiki, label, placeholder = label, action, onPick }: TitleFieldProps) {
  const [typed, setTyped] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const { error, run } = useAction();
  const id = useId();
  const found = useAsync((signal) => suggest(wiki, isOpen ? typed : "", signal), [wiki, typed, isOpen]);
  const suggestions = (isOpen && found.value) || [];

  function pick(title: string) {
    setOpen(false);
    setActive(-1);
    run(async () => {
      await onPick(title);
      setTyped("");
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") setOpen(false);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    setOpen(true);
    const stops = suggestions.length + 1;
    setActive(((active + 1 + step + stops) % stops) - 1);
  }

  return (
    <form
      class="title-field"
      onSubmit={(event) => {
        event.preventDefault();
        pick(suggestions[active] ?? typed);
      }}
    >
      <Icon name="search" />
      <input
        role="combobox"
        dir="auto"
        aria-label={label}
        placeholder={placeholder}
        aria-autocomplete="list"
        aria-controls={id}
        aria-expanded={suggestions.length > 0}
        aria-activedescendant={suggestions[active] && `${id}-${active}`}
        autocomplete="off"
        spellcheck={false}
        value={typed}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setOpen(true);
          setActive(-1);
          run(() => undefined);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setOpen(false)}
      />
      <button class="primary">{action}</button>
      <ul id={id} role="listbox" aria-label={t("search.suggestions")} hidden={suggestions.length === 0}>
        {suggestions.map((title, at) => (
          <li
            id={`${id}-${at}`}
            role="option"
            dir="auto"
            aria-selected={at === active}
            // The field would lose focus, and the list would close, before the click.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => pick(title)}
          >
            {title}
          </li>
        ))}
      </ul>
      <Problem error={error} />
    </form>
  );
}

/** Where no `WikiChoice` stands beside it, it `namesWiki` itself. */
export function Search({ namesWiki = false }) {
  const home = homeWiki();
  const placeholder = namesWiki ? t("search.placeholder", { host: hostOf(home) }) : undefined;
  function open(typed: string) {
    const { wiki, page } = parseTarget(typed, home);
    go({ wiki, title: page.kind === "title" ? page.value : typed.trim() });
  }
  return (
    <search>
      <TitleField
        wiki={home}
        label={t("search.label")}
        placeholder={placeholder}
        action={t("search.go")}
        onPick={open}
      />
    </search>
  );
}

/** Says which wiki titles are looked up in, and lets the reader name another. */
export function WikiChoice() {
  const [typed, setTyped] = useState<string>();
  const { error, run } = useAction();
  if (typed === undefined) {
    return (
      <p class="muted">
        {t("wiki.current", { host: hostOf(homeWiki()) })}{" "}
        <button class="link" onClick={() => setTyped("")}>
          {t("wiki.change")}
        </button>
      </p>
    );
  }
  function choose(event: Event) {
    event.preventDefault();
    run(() => {
      if (typed?.trim()) go(changed({ wiki: parseWiki(typed) }));
      setTyped(undefined);
    });
  }
  return (
    <form class="row wiki-choice" onSubmit={choose}>
      <input
        ref={(input) => input?.focus()}
        aria-label={t("wiki.label")}
        placeholder={t("wiki.label")}
        autocapitalize="off"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <button>{t("wiki.use")}</button>
      <Problem error={error} />
    </form>
  );
}
