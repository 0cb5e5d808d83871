// One article on show: what is known of it so far, and the work that is finding out more.

import { batch, signal } from "@preact/signals";
import type { Remote } from "comlink";

import type { Depth, DiffPiece, Figures, Progress } from "#wasm";

import { wasAborted } from "../io/abort.ts";
import { Crash, type Engine } from "../io/engine.ts";
import { type Link, linkTo, type Pause, WikiError } from "../io/network.ts";
import { queue } from "../io/queue.ts";
import type { Subject } from "../worker.ts";
import type { Route } from "./route.ts";
import { Version } from "./version.ts";

export type Activity =
  | { kind: "starting" | "checking" | "analysing" | "classing" }
  | { kind: "reading"; read: number; size: number }
  | { kind: "fetching"; depth: Depth; progress: Progress };

type Status =
  | Activity
  | { kind: "asking"; bytes: number; agree: () => void }
  | { kind: "done" | "stopped" }
  | { kind: "failed"; error: unknown };

type Task = (signal: AbortSignal) => Promise<void>;

export abstract class Session {
  readonly status = signal<Status>({ kind: "starting" });
  readonly pause = signal<Pause>();
  /** The whole history, which the curve shows. */
  readonly whole = signal<Version>();
  /** The version that the verdict and the text are of: the same, or an older one. */
  readonly shown = signal<Version>();

  /** Resolves when the tasks so far have ended, in whatever way. */
  protected settled = Promise.resolve();
  protected readonly onPause = (pause: Pause | undefined) => void (this.pause.value = pause);

  #link?: Link;
  #task?: Task;
  #work = new AbortController();
  readonly #closed = new AbortController();
  #wanted?: number;
  /** Analyses replace each other in the order in which they were asked for. */
  readonly #inTurn = queue();

  /** Whether this session can show a route without starting afresh. */
  abstract serves(route: Route): boolean;
  protected abstract connect(): Engine;
  /** Gets the history and analyses it, going on from whatever an earlier attempt left. */
  protected abstract load(signal: AbortSignal): Promise<void>;

  protected get closed(): AbortSignal {
    return this.#closed.signal;
  }

  protected get link(): Link {
    if (this.#link) return this.#link;
    const engine = this.connect();
    const onEnd = () => {
      if (engine.ended.reason instanceof Crash) this.fail(engine.ended.reason);
      this.#link = undefined;
    };
    engine.ended.addEventListener("abort", onEnd, { signal: this.closed });
    return (this.#link = linkTo(engine));
  }

  ask<Answer>(question: (subject: Remote<Subject>) => Promise<Answer>): Promise<Answer> {
    const { engine, subject } = this.link;
    return engine.ask(async () => question(await subject));
  }

  start(): Promise<void> {
    return this.run((signal) => this.load(signal));
  }

  /** Whether trying again could help after an error. */
  mayPass(error: unknown): boolean {
    return !(error instanceof WikiError) || error.step.may_pass;
  }

  /** Runs the last task again. */
  retry(): Promise<void> {
    return this.whole.value && this.#task ? this.run(this.#task) : this.start();
  }

  /** Runs a task in place of any other, and reports how it ends. */
  protected run(task: Task): Promise<void> {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    this.#task = task;
    return (this.settled = this.settled.then(async () => {
      this.status.value = { kind: "starting" };
      try {
        signal.throwIfAborted();
        await task(signal);
        await this.#catchUp();
        this.status.value = { kind: "done" };
      } catch (error) {
        if (wasAborted(error)) this.status.value = { kind: "stopped" };
        else this.fail(error);
      }
    }));
  }

  protected fail(error: unknown): void {
    batch(() => {
      this.status.value = { kind: "failed", error };
      if (error instanceof Crash) this.whole.value = this.shown.value = undefined;
    });
  }

  stop(): void {
    this.#work.abort();
  }

  close(): void {
    this.stop();
    this.#closed.abort();
    void this.discard();
  }

  protected discard(): Promise<void> {
    return this.#inTurn(() => this.#replace(undefined, undefined));
  }

  /** Shows the article as it stood at a revision, or at the last. */
  show(revision: number | undefined): void {
    if (revision === this.#wanted) return;
    this.#wanted = revision;
    this.#catchUp().catch((error: unknown) => wasAborted(error) || this.fail(error));
  }

  #catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      const whole = this.whole.value;
      if (whole && this.shown.value?.last.id !== (this.#wanted ?? whole.last.id)) await this.#showWanted(whole);
    });
  }

  /** Analyses the history as it now is. Figures from an earlier visit stand in until that is done. */
  analyse(earlier?: Figures): Promise<void> {
    return this.#inTurn(async () => {
      this.closed.throwIfAborted();
      await this.#showWanted(await this.#version(undefined, this.#wanted === undefined ? earlier : undefined));
    });
  }

  /** What an edit changed, unless its text or the one before cannot be had. */
  diff(revision: number): Promise<DiffPiece[] | undefined> {
    return this.#inTurn(async () => {
      const pieces = await this.whole.value?.ask((article) => article.diff(revision));
      if (pieces || !this.fill) return pieces;
      await this.fill(revision);
      await this.#showWanted(await this.#version(undefined));
      return this.whole.value?.ask((article) => article.diff(revision));
    });
  }

  /** Gets the texts that a revision's version and diff need, where the source has more to give. */
  protected fill?(revision: number): Promise<void>;

  async #showWanted(whole: Version): Promise<void> {
    const wanted = this.#wanted;
    const older = wanted !== undefined && wanted !== whole.last.id && whole.timeline.position(wanted) !== undefined;
    if (older) await this.fill?.(wanted);
    this.#replace(whole, older ? await this.#version(wanted) : whole);
  }

  async #version(until: number | undefined, standIn?: Figures): Promise<Version> {
    const { engine } = this.link;
    const article = this.ask((subject) => subject.analyse(until));
    if (standIn) {
      const version = new Version(engine, article, standIn);
      this.#replace(version, version);
    }
    return new Version(engine, article, await engine.ask(async () => (await article).figures()));
  }

  #replace(whole: Version | undefined, shown: Version | undefined): void {
    const before = new Set([this.whole.value, this.shown.value]);
    batch(() => {
      this.whole.value = whole;
      this.shown.value = shown;
    });
    for (const version of before) version?.freeUnless([whole, shown]);
  }
}
