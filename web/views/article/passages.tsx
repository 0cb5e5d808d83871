// Three ways to a passage: the list of doubtful ones, a search, and the list of removed ones.

import { useEffect, useRef, useState } from "preact/hooks";

import type { Found, RemovedPassage, Surroundings } from "#wasm";

import type { Span } from "../../reading/sheet.ts";
import type { Version } from "../../state/version.ts";
import { chance, number } from "../../strings/format.ts";
import { rich, t } from "../../strings/index.ts";
import { useAsync } from "../hooks.ts";
import { Awaited, Disclosure, Growing, IconButton } from "../parts.tsx";
import { Byline } from "./edit.tsx";
import { Excerpt } from "./excerpt.tsx";

const MOST_REMOVED = 200;

interface Props {
  version: Version;
  onOpen: (span: Span) => void;
}

function PassageButton(props: {
  text: string;
  around?: Surroundings;
  trust: number;
  isCurrent?: boolean;
  onClick: () => void;
}) {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    // Only the list scrolls, since the page is on its way to the passage.
    if (props.isCurrent) item.current?.parentElement?.scrollTo({ top: item.current.offsetTop - 30 });
  }, [props.isCurrent]);
  return (
    <li ref={item}>
      <button class="passage" aria-current={props.isCurrent} onClick={props.onClick}>
        <Excerpt text={props.text} around={props.around} />
        <span class="muted">{t("passage.lasting", { trust: chance(props.trust) })}</span>
      </button>
    </li>
  );
}

type ListProps = Props & { current: Span | undefined };

const indexOf = ({ version, current }: ListProps) =>
  version.report.verdict.passages.findIndex(({ start, end }) => start === current?.start && end === current.end);

export function Stepper(props: ListProps) {
  const [{ passages }, at] = [props.version.report.verdict, indexOf(props)];
  if (passages.length < 2) return null;
  function step(by: number) {
    const next = passages.at((at < 0 && by < 0 ? by : at + by) % passages.length);
    if (next) props.onOpen(next);
  }
  return (
    <div class="row stepper">
      <IconButton icon="previous" label={t("passage.previous")} onClick={() => step(-1)} />
      <IconButton icon="next" label={t("passage.next")} onClick={() => step(1)} />
    </div>
  );
}

export function Passages(props: ListProps) {
  const [{ passages }, at] = [props.version.report.verdict, indexOf(props)];
  return (
    <section class="card stack tight" id="passages">
      <div class="row apart">
        <h2>
          {t("passage.title")} {passages.length > 0 && <span class="badge neutral">{number(passages.length)}</span>}
        </h2>
        <Stepper {...props} />
      </div>
      {passages.length === 0 && <p class="muted">{t("passage.none")}</p>}
      <ol class="passages">
        {passages.map((passage, index) => (
          <PassageButton
            text={passage.excerpt}
            around={passage.around}
            trust={passage.trust}
            isCurrent={index === at}
            onClick={() => props.onOpen(passage)}
          />
        ))}
      </ol>
    </section>
  );
}

function RemovedList({ version, passages }: { version: Version; passages: RemovedPassage[] }) {
  function by(revision: number) {
    const byline = <Byline version={version} revision={revision} />;
    return { byline: version.revision(revision).estimated ? rich("edit.orEarlier", { byline }) : byline };
  }
  return (
    <Growing total={passages.length} step={5}>
      {(count) => (
        <ul class="plain-list">
          {passages.slice(0, count).map(({ text, origin, removed_by }) => (
            <li class="stack tight">
              <Excerpt text={text} />
              <span class="muted">{rich("removed.written", by(origin))}</span>
              <span class="muted">{rich("removed.removed", by(removed_by))}</span>
            </li>
          ))}
        </ul>
      )}
    </Growing>
  );
}

function Matches({ version, found: { current, removed }, onOpen }: Props & { found: Found }) {
  return (
    <>
      <p role="status">{current.length > 0 ? t("find.found", { count: current.length }) : t("find.none")}</p>
      <ul class="passages">
        {current.map((passage) => (
          <PassageButton
            text={passage.text}
            around={passage.around}
            trust={passage.trust}
            onClick={() => onOpen(passage)}
          />
        ))}
      </ul>
      {removed.length > 0 && <h3>{t("find.removed")}</h3>}
      <RemovedList version={version} passages={removed} />
    </>
  );
}

export function Finder({ version, onOpen }: Props) {
  const [search, setSearch] = useState<{ text: string }>();
  const outcome = useAsync(
    async () => search && { search, version, found: await version.ask((article) => article.find(search.text)) },
    [version, search],
  );
  // A single match is opened, once for each search: a refinement must not pull the reader back to it.
  useEffect(() => {
    const [only, ...others] = outcome.value?.found.current ?? [];
    if (only && others.length === 0) onOpen(only);
  }, [outcome.value?.search]);
  return (
    <section class="card stack" id="cite">
      <h2>{t("find.title")}</h2>
      <p class="muted">{t("find.help")}</p>
      <form
        class="row unwrapped"
        onSubmit={(event) => {
          event.preventDefault();
          const text = (new FormData(event.currentTarget).get("text") as string).trim().normalize();
          setSearch(text ? { text } : undefined);
        }}
      >
        <input name="text" type="search" dir="auto" aria-label={t("find.label")} placeholder={t("find.label")} />
        <button>{t("find.go")}</button>
      </form>
      {search && (
        <Awaited outcome={outcome}>
          {(answer) => answer && <Matches version={answer.version} found={answer.found} onOpen={onOpen} />}
        </Awaited>
      )}
    </section>
  );
}

function LatestRemoved({ version }: { version: Version }) {
  const removed = useAsync(
    async () => ({ version, passages: await version.ask((article) => article.removed(MOST_REMOVED)) }),
    [version],
  );
  return (
    <Awaited outcome={removed}>
      {(found) => (found.passages.length > 0 ? <RemovedList {...found} /> : <p class="muted">{t("removed.none")}</p>)}
    </Awaited>
  );
}

export function Removed({ version }: { version: Version }) {
  return (
    <section class="card">
      <Disclosure label={t("removed.title")}>
        <LatestRemoved version={version} />
      </Disclosure>
    </section>
  );
}
