// Recent edits, with their risk and their authors' records.

import { useState } from "preact/hooks";

import { askWiki } from "../../io/network.ts";
import type { Session } from "../../state/session.ts";
import type { Edit, Version } from "../../state/version.ts";
import { WikiSession } from "../../state/wiki-session.ts";
import { date, number } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { useAsync } from "../hooks.ts";
import { Awaited, Growing } from "../parts.tsx";
import { Diff, EditLinks, EditSummary } from "./edit.tsx";
import { PastReverts } from "./past-reverts.tsx";

interface Props {
  session: Session;
  version: Version;
}

function WikiRecord({ wiki, author }: { wiki: string; author: string }) {
  const record = useAsync((signal) => askWiki(wiki, { kind: "author_record", value: author }, signal), [wiki, author]);
  return (
    <Awaited outcome={record}>
      {({ edit_count, registered, sampled, reverted, pages }) => (
        <p>
          {sampled === 0 ? t("record.unknown") : t("record.wiki", { count: sampled, pages, reverted })}{" "}
          {edit_count !== null && edit_count > sampled && t("record.editCount", { count: edit_count })}{" "}
          {registered !== null && !isNaN(Date.parse(registered)) && t("record.registered", { date: date(registered) })}
        </p>
      )}
    </Awaited>
  );
}

function AuthorRecord({ session, version, author }: Props & { author: string }) {
  const here = useAsync(() => version.ask((article) => article.author(author)), [version, author]);
  const { wiki } = version.report;
  return (
    <div class="notice neutral stack tight">
      <h3>{t("record.title")}</h3>
      <Awaited outcome={here}>
        {(record) =>
          record && (
            <p>{t("record.here", { count: record.edits, undone: number(record.undone), words: record.words })}</p>
          )
        }
      </Awaited>
      {session instanceof WikiSession && wiki !== null && <WikiRecord wiki={wiki} author={author} />}
    </div>
  );
}

function EditRow({ session, version, edit }: Props & { edit: Edit }) {
  const { unreviewed } = version.report.verdict;
  const isUnreviewed = unreviewed.includes(edit.id);
  const [isOpen, setOpen] = useState(unreviewed.slice(-3).includes(edit.id));
  return (
    <li class="stack tight">
      <EditSummary wiki={version.report.wiki} edit={edit} isUnreviewed={isUnreviewed} />
      <p class="row links">
        <button class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {t(isOpen ? "diff.hide" : "diff.show")}
        </button>
        <EditLinks session={session} version={version} edit={edit} />
      </p>
      {isOpen && <Diff session={session} revision={edit.id} />}
      {isOpen && isUnreviewed && edit.author && (
        <AuthorRecord session={session} version={version} author={edit.author} />
      )}
    </li>
  );
}

export function Edits({ session, version }: Props) {
  const { timeline } = version;
  return (
    <div class="stack wide">
      <section class="card stack" id="edits">
        <h2>{t("edits.title")}</h2>
        <p class="muted">{t("edits.help")}</p>
        <Growing total={timeline.length} step={10}>
          {(count) => (
            <ol class="plain-list">
              {Array.from({ length: count }, (_, back) => version.at(timeline.length - 1 - back)).map((edit) => (
                <EditRow key={edit.id} session={session} version={version} edit={edit} />
              ))}
            </ol>
          )}
        </Growing>
      </section>
      <PastReverts version={version} />
    </div>
  );
}
