// Small pieces that many views share.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { type AuthorClass, type Link, wikiLink } from "#wasm";

import { t } from "../strings/index.ts";
import { authorName, explain } from "../strings/wording.ts";
import type { Outcome } from "./hooks.ts";
import { Icon, type IconName } from "./icon.tsx";

export const hostOf = (wiki: string) => (URL.canParse(wiki) ? new URL(wiki).host : wiki);

export function Outside({ href, children }: { href: string; children: ComponentChildren }) {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A link to the wiki. Without a wiki there is nothing, or only the text if it is `needed`. */
export function WikiLink(props: { wiki: string | null; to: Link; needed?: boolean; children: ComponentChildren }) {
  const href = props.wiki === null ? undefined : wikiLink(props.wiki, props.to);
  return href === undefined ? <>{props.needed && props.children}</> : <Outside href={href}>{props.children}</Outside>;
}

export function Author({ wiki, of }: { wiki: string | null; of: { author: string; class: AuthorClass } }) {
  return (
    <span>
      <WikiLink wiki={of.author ? wiki : null} to={{ kind: "contributions", user: of.author }} needed>
        <bdi>{authorName(of.author)}</bdi>
      </WikiLink>
      {of.class !== "registered" && of.class !== "unknown" && <span class="muted"> ({t(`class.${of.class}`)})</span>}
    </span>
  );
}

export function Problem({ error }: { error: unknown }) {
  if (error === undefined) return null;
  return (
    <p class="notice danger" role="alert">
      {explain(error)}
    </p>
  );
}

export function Awaited<Value>(props: { outcome: Outcome<Value>; children: (value: Value) => ComponentChildren }) {
  const { value, error, isPending } = props.outcome;
  if (value !== undefined) return <>{props.children(value)}</>;
  return isPending ? <p class="muted">{t("loading")}</p> : <Problem error={error} />;
}

/** A disclosure whose content is made only while it is open. */
export function Disclosure(props: { label: ComponentChildren; open?: boolean; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(props.open ?? false);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{props.label}</summary>
      {isOpen && <div class="stack">{props.children}</div>}
    </details>
  );
}

export function Table(props: { label: string; columns: string[]; rows: ComponentChildren[][] }) {
  return (
    <div class="table" role="group" aria-label={props.label} tabIndex={0}>
      <table>
        <caption class="unseen">{props.label}</caption>
        <thead>
          <tr>
            {props.columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row) => (
            <tr>
              {row.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The start of a long list, and a button for more of it. */
export function Growing(props: { total: number; step: number; children: (count: number) => ComponentChildren }) {
  const [count, setCount] = useState(props.step);
  return (
    <>
      {props.children(Math.min(count, props.total))}
      {count < props.total && (
        <p class="row">
          <button onClick={() => setCount(count + props.step)}>{t("list.more")}</button>
          <span class="muted">{t("list.shown", { count, total: props.total })}</span>
        </p>
      )}
    </>
  );
}

export function FileButton(props: {
  onFiles: (files: [File, ...File[]]) => void;
  many?: boolean;
  children: ComponentChildren;
}) {
  function take({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const [first, ...others] = currentTarget.files ?? [];
    // Otherwise choosing the same file again would do nothing.
    currentTarget.value = "";
    if (first) props.onFiles([first, ...others]);
  }
  return (
    <label class="button file-button">
      <input type="file" class="unseen" multiple={props.many} onChange={take} />
      {props.children}
    </label>
  );
}

/** A row of buttons, one of which is pressed. */
export function Choice<Option extends string>(props: {
  label: string;
  options: Record<Option, string>;
  value: Option;
  onChange: (option: Option) => void;
}) {
  return (
    <div class="choice" role="group" aria-label={props.label}>
      {(Object.keys(props.options) as Option[]).map((option) => (
        <button aria-pressed={option === props.value} onClick={() => props.onChange(option)}>
          {props.options[option]}
        </button>
      ))}
    </div>
  );
}

export function IconButton(props: { icon: IconName; label: string; disabled?: boolean; onClick: () => void }) {
  const { icon, label, ...rest } = props;
  return (
    <button class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
