// The analysis of an article as it stood at one revision.

import type { Remote } from "comlink";

import { type Article, type AuthorPriors, type Figures, type Report, type RevisionReport, Timeline } from "#wasm";

import type { Engine } from "../io/engine.ts";

/** One model's figures. The report's long lists are left out: revisions are in the timeline, the rest in the worker. */
interface Estimate {
  report: Report;
  timeline: Timeline;
}

export interface Edit extends RevisionReport {
  /** Its author also made the edit before. The reasons for its risk then describe their whole run of edits. */
  continuesRun: boolean;
}

const estimate = ({ report, revisions }: Figures): Estimate => ({ report, timeline: new Timeline(revisions) });

export class Version implements Estimate {
  readonly report: Report;
  readonly timeline: Timeline;
  /** The revision that made this version. */
  readonly last: RevisionReport;
  readonly #engine: Engine;
  readonly #article: Promise<Remote<Article>>;
  #paper?: { priors: AuthorPriors; estimate: Promise<Estimate> };

  constructor(
    engine: Engine,
    article: Promise<Remote<Article>>,
    readonly figures: Figures,
  ) {
    this.#engine = engine;
    this.#article = article;
    ({ report: this.report, timeline: this.timeline } = estimate(figures));
    this.last = this.timeline.at(this.timeline.length - 1);
  }

  ask<Answer>(question: (article: Remote<Article>) => Promise<Answer>): Promise<Answer> {
    return this.#engine.ask(async () => question(await this.#article));
  }

  at(position: number): Edit {
    const edit = this.timeline.at(position);
    const continuesRun = position > 0 && edit.author !== "" && this.timeline.at(position - 1).author === edit.author;
    return { ...edit, continuesRun };
  }

  revision(id: number): Edit {
    return this.at(this.timeline.position(id) ?? this.timeline.length);
  }

  /** The edits that the verdict warns of, then flagged ones that a review has passed but that are still in doubt. */
  riskyEdits(): Edit[] {
    const { reasons, unreviewed, passages } = this.report.verdict;
    const warned = reasons.flatMap((reason) => {
      // An edit that puts a risky change back carries that change's risk.
      if (reason.kind === "risky_edit")
        return [{ ...this.revision(reason.revision), risk: reason.risk, flagged: true }];
      if (reason.kind !== "text_cut") return [];
      return unreviewed
        .map((id) => this.revision(id))
        .sort((a, b) => b.deleted - a.deleted)
        .slice(0, 1);
    });
    const doubted = passages.filter(({ doubts }) => doubts.includes("risky_edit")).map(({ origin }) => origin);
    const flagged = [...new Set(doubted)]
      .map((id) => this.revision(id))
      .filter((edit) => edit.flagged && !edit.reverted);
    return [...warned, ...flagged].filter(({ id }, at, all) => all.findIndex((edit) => edit.id === id) === at);
  }

  /** The figures of the paper's model. They cost revisions times draws, so they are worked out on demand. */
  paper(priors: AuthorPriors): Promise<Estimate> {
    if (this.#paper?.priors !== priors) {
      this.#paper = { priors, estimate: this.ask((article) => article.paper(priors)).then(estimate) };
    }
    return this.#paper.estimate;
  }

  /** Frees the worker's side, which the garbage collector would leave for too long, unless one of `kept` shares it. */
  freeUnless(kept: (Version | undefined)[]): void {
    if (kept.some((other) => other && other.#article === this.#article)) return;
    // A worker that has ended has nothing left to free.
    this.ask((article) => article.free()).catch(() => undefined);
  }
}
