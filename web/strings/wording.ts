// Findings, which come as data, in words.

import type { DoubtfulPassage, Reason, Report, RevisionReport } from "#wasm";

import { Crash } from "../io/engine.ts";
import type { Version } from "../state/version.ts";
import { chance, date, range } from "./format.ts";
import { t } from "./index.ts";

export const headline = ({ verdict }: Report) => t(`verdict.${verdict.level}`);

export const summary = ({ trust }: Report) => t("trust.summary", { trust: chance(trust.mean), range: range(trust) });

export const authorName = (name: string) => name || t("author.hidden");

/** The words for a reason, and for any more of its kind. */
export function reasonText(reason: Reason, version: Version): string {
  switch (reason.kind) {
    case "risky_edit": {
      const risks = version.report.verdict.reasons.flatMap((other) =>
        other.kind === "risky_edit" ? [other.risk] : [],
      );
      const when = date(version.revision(reason.revision).timestamp);
      return t("reason.risky_edit", { count: risks.length, date: when, risk: chance(Math.max(...risks)) });
    }
    case "text_cut":
      return t("reason.text_cut", { count: reason.words });
    case "unreviewed":
      return t("reason.unreviewed", { count: reason.edits });
    case "doubtful_passages":
      return t("reason.doubtful_passages", { count: reason.passages, words: t("words", { count: reason.words }) });
    case "edit_war":
      return t("reason.edit_war", { count: reason.reverts, editors: reason.editors });
    case "few_reviewers":
      return reason.reviewers === 0 ? t("reason.no_reviewers") : t("reason.few_reviewers", { count: reason.reviewers });
    case "reviewed":
      return t("reason.reviewed", { count: reason.reviews, people: t("people", { count: reason.reviewers }) });
  }
}

export const riskReasons = ({ reasons }: RevisionReport) => reasons.map((reason) => t(`risk.reason.${reason}`));

export const doubts = (passage: DoubtfulPassage) => passage.doubts.map((doubt) => t(`doubt.${doubt}`)).join(" ");

export const passageNote = (passage: DoubtfulPassage, version: Version) =>
  t(version.revision(passage.origin).estimated ? "passage.noteEarlier" : "passage.note", {
    trust: chance(passage.trust),
    date: date(version.revision(passage.origin).timestamp),
    doubts: doubts(passage),
  });

/** An error as a sentence. Those from Rust are clauses, as the command line prints them. */
export function explain(error: unknown): string {
  if (error instanceof Crash) return t("error.crash");
  const message = error instanceof Error ? error.message : String(error);
  // A file's name or an address at the start keeps its case.
  return message.replace(/^\p{Ll}(?=\p{Ll}* )/u, (first) => first.toUpperCase()).replace(/(?<![.?!])$/, ".");
}
