// One edit: who made it, its risk, and what it changed.

import { useState } from "preact/hooks";

import type { DiffPiece, RevisionReport } from "#wasm";

import { direction } from "../../reading/direction.ts";
import type { Session } from "../../state/session.ts";
import type { Edit, Version } from "../../state/version.ts";
import { chance, date, dateTime, list } from "../../strings/format.ts";
import { rich, t } from "../../strings/index.ts";
import { riskReasons } from "../../strings/wording.ts";
import { useAsync } from "../hooks.ts";
import { Author, Awaited, Growing, WikiLink } from "../parts.tsx";
import { versionHref } from "./links-within.tsx";

/** Reasons for a smaller risk than this would read as an accusation of an ordinary edit. */
const LEAST_EXPLAINED_RISK = 0.2;
const LONGEST_PIECE = 1500;

/** "Someone on some day", with a link to that version and its diff. */
export function Byline({ version, revision }: { version: Version; revision: number }) {
  const position = version.timeline.position(revision);
  if (position === undefined) return null;
  const edit = version.timeline.at(position);
  const when = <a href={versionHref(revision)}>{date(edit.timestamp)}</a>;
  return <>{rich("edit.byline", { author: <Author wiki={version.report.wiki} of={edit} />, date: when })}</>;
}

export const editSize = ({ inserted, deleted, estimated }: RevisionReport) =>
  t(estimated ? "edit.sizeEstimated" : "edit.size", { inserted, deleted });

export function EditSummary(props: { wiki: string | null; edit: Edit; isUnreviewed?: boolean }) {
  const { edit } = props;
  const risk = chance(edit.risk);
  const reasons = edit.risk >= LEAST_EXPLAINED_RISK ? riskReasons(edit) : [];
  return (
    <>
      <div class="row apart">
        <p class="row">
          <Author wiki={props.wiki} of={edit} />
          <span class="muted">
            {dateTime(edit.timestamp)} · {editSize(edit)}
          </span>
        </p>
        <p class="row">
          {props.isUnreviewed && <span class="badge info">{t("edit.unreviewed")}</span>}
          {edit.revert && <span class="badge neutral">{t("edit.revert")}</span>}
          {edit.reverted && <span class="badge caution">{t("edit.reverted")}</span>}
          {edit.flagged && !edit.reverted ? (
            <span class="badge danger">{t("edit.flagged", { risk })}</span>
          ) : (
            <span class="muted">{t("edit.risk", { risk })}</span>
          )}
        </p>
      </div>
      {edit.comment === null && <p class="muted">{t("edit.hiddenSummary")}</p>}
      {edit.comment && (
        <p class="comment">
          <bdi>{edit.comment}</bdi>
        </p>
      )}
      {reasons.length > 0 && (
        <p class="muted">{t(edit.continuesRun ? "edit.reasonsOfRun" : "edit.reasons", { reasons: list(reasons) })}</p>
      )}
    </>
  );
}

export function EditLinks({ session, version, edit }: { session: Session; version: Version; edit: RevisionReport }) {
  const { wiki, title } = version.report;
  const position = version.timeline.position(edit.id) ?? 0;
  const previous = position > 0 && !edit.reverted ? version.timeline.at(position - 1).id : undefined;
  return (
    <>
      {session.shown.value?.last.id !== edit.id && <a href={versionHref(edit.id)}>{t("edit.showVersion")}</a>}
      <WikiLink wiki={wiki} to={{ kind: "diff", revision: edit.id }}>
        {t("edit.onWiki")}
      </WikiLink>
      {previous !== undefined && (
        <WikiLink wiki={wiki} to={{ kind: "undo", revision: edit.id, previous, title }}>
          {t("edit.undo")}
        </WikiLink>
      )}
    </>
  );
}

function Piece({ piece }: { piece: DiffPiece }) {
  const [length, setLength] = useState(LONGEST_PIECE);
  if (piece.kind === "skipped") return <hr />;
  const Tag = ({ kept: "span", inserted: "ins", deleted: "del" } as const)[piece.kind];
  return (
    <>
      <Tag>{piece.text.slice(0, length)}</Tag>
      {piece.text.length > length && (
        <button class="link" onClick={() => setLength(length + 10 * LONGEST_PIECE)}>
          {t("diff.more", { count: piece.text.length - length })}
        </button>
      )}
    </>
  );
}

export function Diff({ session, revision }: { session: Session; revision: number }) {
  const diff = useAsync(async () => ({ pieces: await session.diff(revision) }), [session, revision]);
  return (
    <Awaited outcome={diff}>
      {({ pieces }) => {
        if (!pieces) return <p class="muted">{t("diff.missing")}</p>;
        if (pieces.every(({ kind }) => kind === "kept" || kind === "skipped")) return <p>{t("diff.empty")}</p>;
        const sample = pieces.slice(0, 20).map((piece) => ("text" in piece ? piece.text : ""));
        return (
          <Growing total={pieces.length} step={300}>
            {(count) => (
              <div class="diff" dir={direction(sample.join(""))} role="group" aria-label={t("diff.label")} tabIndex={0}>
                {pieces.slice(0, count).map((piece) => (
                  <Piece piece={piece} />
                ))}
              </div>
            )}
          </Growing>
        );
      }}
    </Awaited>
  );
}
