// Who wrote the text. People are listed by their share of it, never by a score, which is shown only when asked for.

import { useState } from "preact/hooks";

import type { AuthorReport, Report } from "#wasm";

import { offline } from "../../io/assets.ts";
import { FileSession } from "../../state/file-session.ts";
import type { Session } from "../../state/session.ts";
import type { Version } from "../../state/version.ts";
import { chance, number, range, share } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { authorName } from "../../strings/wording.ts";
import { useAction, useAsync } from "../hooks.ts";
import { Author, Awaited, FileButton, Growing, hostOf, Problem, Table } from "../parts.tsx";

function Trust({ author }: { author: AuthorReport }) {
  const [isShown, setShown] = useState(false);
  const label = t("contributors.showFor", { name: authorName(author.author) });
  return (
    <span aria-live="polite">
      {isShown && `${chance(author.trust.mean)} (${range(author.trust)}) `}
      <button class="link" aria-label={label} aria-expanded={isShown} onClick={() => setShown(!isShown)}>
        {t(isShown ? "contributors.hide" : "contributors.show")}
      </button>
    </span>
  );
}

function Shares({ report, authors }: { report: Report; authors: AuthorReport[] }) {
  const [wiki, total] = [report.wiki, report.statistics.final_words];
  if (authors.length === 0) return <p>{t("contributors.none")}</p>;
  const row = (author: AuthorReport) => [
    <Author wiki={wiki} of={author} />,
    <span class="share">
      <span style={{ inlineSize: `${(7 * author.words) / (authors[0]?.words ?? 1)}rem` }} />
      {share(author.words / total)}
    </span>,
    number(author.words),
    number(author.edits),
    <Trust key={author.author} author={author} />,
  ];
  const columns = (["author", "share", "words", "edits", "trust"] as const).map((name) => t(`contributors.${name}`));
  return (
    <Growing total={authors.length} step={15}>
      {(count) => <Table label={t("contributors.title")} columns={columns} rows={authors.slice(0, count).map(row)} />}
    </Growing>
  );
}

/** Exports carry no user groups, so these come from lists or from the wiki. */
function Classes({ session, version }: { session: FileSession; version: Version }) {
  const { error, run } = useAction();
  const { wiki, coverage } = version.report;
  return (
    <section class="card stack" id="classes">
      <h2>{t("classes.title")}</h2>
      <p role="status">{t(coverage.classes_known ? "classes.known" : "classes.help")}</p>
      <div class="row">
        {wiki !== null && !offline && (
          <button onClick={() => void session.classOn(wiki)}>{t("classes.lookUp", { host: hostOf(wiki) })}</button>
        )}
        {(["admin", "bot", "blocked"] as const).map((name) => (
          <FileButton onFiles={([file]) => run(() => session.classFrom(file, name))}>
            {t(`classes.list.${name}`)}
          </FileButton>
        ))}
      </div>
      <Problem error={error} />
    </section>
  );
}

export function Contributors({ session, version }: { session: Session; version: Version }) {
  const authors = useAsync(() => version.ask((article) => article.contributors()), [version]);
  const { coverage, depth } = version.report;
  return (
    <div class="stack wide">
      {session instanceof FileSession && !session.isExample && <Classes session={session} version={version} />}
      <section class="card stack" id="contributors">
        <h2>{t("contributors.title")}</h2>
        <p class="muted">{t("contributors.help")}</p>
        {(coverage.starts_late || depth === "quick") && <p class="notice caution">{t("contributors.partial")}</p>}
        <Awaited outcome={authors}>{(found) => <Shares report={version.report} authors={found} />}</Awaited>
      </section>
    </div>
  );
}
