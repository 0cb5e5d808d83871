// A history from a wiki: what is stored first, then a quick look, then the rest in the background.

import { signal } from "@preact/signals";

import { type Depth, parseTarget, type Progress, type Question } from "#wasm";

import { sleep, unlessAborted, wasAborted } from "../io/abort.ts";
import * as cache from "../io/cache.ts";
import { Crash, wikiEngine } from "../io/engine.ts";
import { type AnswerTo, runJob, WikiError } from "../io/network.ts";
import { revisionIn, type Route } from "./route.ts";
import { Session } from "./session.ts";

/** The reader is asked before the downloads for one article pass this. */
const ASK_BYTES = 50e6;
const SAVE_EVERY_MS = 5000;
/** Someone who only glances at a stored verdict costs the wiki no second listing. */
const VERIFY_AFTER_MS = 5000;

export interface Place {
  wiki: string;
  /** A title, or anything else that the search box takes. */
  title: string;
  /** The revision at which the history ends, unless that is the current one. */
  at?: number;
}

export class WikiSession extends Session {
  /** The page as the wiki names it, once it has answered. */
  readonly place = signal<Place>();
  /** What is on show was stored earlier, and the wiki has not said that it is current. */
  readonly isUnconfirmed = signal(false);
  readonly #asked: Place;
  #depth: Depth;
  #wiki: string;
  #bytes = 0;
  #allowance = ASK_BYTES;

  /** `depth` is how far it reads unprompted. */
  constructor(asked: Place, depth: Depth = "standard") {
    super();
    this.#asked = asked;
    this.#wiki = asked.wiki;
    this.#depth = depth;
  }

  serves(route: Route): boolean {
    const [revision, place] = [revisionIn(route), this.place.peek()];
    const names = (page?: Place) => page && page.wiki === route.wiki && page.title === route.title;
    if (route.file !== undefined || !(names(this.#asked) || names(place))) return false;
    if (revision === undefined) return (place ?? this.#asked).at === undefined;
    return revision === (place ?? this.#asked).at || this.whole.peek()?.timeline.position(revision) !== undefined;
  }

  protected connect = wikiEngine;

  override close(): void {
    super.close();
    void this.settled.then(() => this.ask((subject) => subject.free())).catch(() => undefined);
  }

  /** Goes on to fetch every distinct text. */
  readEverything(): Promise<void> {
    this.#depth = "complete";
    return this.start();
  }

  protected async load(signal: AbortSignal): Promise<void> {
    const { wiki, page } = parseTarget(this.#asked.title, this.#asked.wiki);
    let { at } = this.#asked;
    const isEmpty = (await this.#extent()).revisions === 0;
    let wasStored = isEmpty && page.kind === "title" && (await this.#restore(wiki, page.value));
    // An old version that the stored history holds needs no history of its own.
    if (wasStored && at !== undefined && (await this.ask((subject) => subject.lists(at ?? 0))))
      at = this.#asked.at = undefined;
    if (wasStored && at === undefined && (await this.#extent()).depth !== null) {
      this.isUnconfirmed.value = true;
      await this.analyse();
    }

    const fetch = () => this.#job({ kind: "fetch", value: { page, at: at ?? null, depth: "quick" } }, signal, "quick");
    this.#wiki = this.place.value?.wiki ?? wiki;
    try {
      let fetched = await fetch();
      this.#wiki = fetched.wiki;
      // A redirect or another spelling can lead to a page that is stored.
      if (
        !wasStored &&
        !this.place.value &&
        fetched.at === null &&
        (await this.#restore(fetched.wiki, fetched.title))
      ) {
        wasStored = true;
        fetched = await fetch();
      }
      this.place.value = { wiki: fetched.wiki, title: fetched.title, at: fetched.at ?? undefined };
      if (fetched.changed || !this.whole.value) await this.#keep();
      this.isUnconfirmed.value = false;
    } catch (error) {
      if (error instanceof WikiError && error.step.is_gone && page.kind === "title") {
        await cache.forget(wiki, page.value);
        await this.discard();
      } else if (!this.whole.value && !wasStored && at === undefined && page.kind === "title") await this.#save();
      throw error;
    }
    await this.#deepen(signal);
    if (wasStored && this.#depth !== "quick") void this.#verify(signal);
  }

  async #deepen(signal: AbortSignal): Promise<void> {
    const depth = this.#depth;
    if (depth === "quick" || [depth, "complete"].includes((await this.#extent()).depth ?? "")) return;
    try {
      await this.#job({ kind: "deepen", value: depth }, signal, depth);
    } catch (error) {
      // What has come so far is kept, and the report says how much that is.
      if (!(error instanceof Crash)) await this.#keep();
      throw error;
    }
    await this.#keep();
  }

  /** Notices revisions that were merged, deleted or hidden since they were stored. The next visit tries again. */
  async #verify(signal: AbortSignal): Promise<void> {
    try {
      await sleep(VERIFY_AFTER_MS, signal);
      if (await runJob(this.link, this.#wiki, { kind: "verify" }, { signal })) await this.#keep({ quietly: true });
    } catch (error) {
      if (!wasAborted(error) && !(error instanceof WikiError)) this.fail(error);
    }
  }

  protected override async fill(revision: number): Promise<void> {
    const isLacking = await this.ask((subject) => subject.lacksTextsAround(revision));
    if (isLacking) await this.#aside({ kind: "texts_around", value: revision });
  }

  /** Fetches the texts that show which edit wrote the word at a byte offset of the last version. */
  async findOrigin(start: number): Promise<void> {
    await this.#aside({ kind: "find_origin", value: start });
    await this.#keep({ quietly: true });
  }

  /** A small job beside the main work, which it neither waits for nor stops with. */
  #aside(question: Question) {
    return runJob(this.link, this.#wiki, question, { signal: this.closed, onPause: this.onPause });
  }

  async #job<Asked extends Question>(question: Asked, signal: AbortSignal, depth: Depth): Promise<AnswerTo<Asked>> {
    const before = this.#bytes;
    let saved = Date.now();
    const onProgress = async (progress: Progress) => {
      this.#bytes = before + progress.bytes;
      if (this.#bytes + progress.bytes_left > this.#allowance) await this.#askLeave(progress.bytes_left, signal);
      const isCheck = this.isUnconfirmed.value && progress.texts_wanted === 0;
      this.status.value = isCheck ? { kind: "checking" } : { kind: "fetching", depth, progress };
      if (this.place.value && Date.now() - saved > SAVE_EVERY_MS) {
        await this.#save();
        saved = Date.now();
      }
    };
    return runJob(this.link, this.#wiki, question, { signal, onProgress, onPause: this.onPause });
  }

  async #askLeave(bytes: number, signal: AbortSignal): Promise<void> {
    await unlessAborted(new Promise<void>((agree) => (this.status.value = { kind: "asking", bytes, agree })), signal);
    // The estimate is rough, so only a download far past it asks again.
    this.#allowance = this.#bytes + 2 * bytes + ASK_BYTES;
  }

  #extent() {
    return this.ask((subject) => subject.extent());
  }

  async #restore(wiki: string, title: string): Promise<boolean> {
    const bytes = await cache.load(wiki, title);
    return bytes !== undefined && this.ask((subject) => subject.restore(bytes));
  }

  async #save(): Promise<void> {
    const { title, revisions } = await this.#extent();
    if (revisions === 0 || this.place.value?.at !== undefined) return;
    await cache.save(this.#wiki, title, await this.ask((subject) => subject.store()));
  }

  /** Stores and analyses what has been fetched. */
  async #keep({ quietly = false } = {}): Promise<void> {
    if (!quietly) this.status.value = { kind: "analysing" };
    await this.#save();
    await this.analyse();
  }
}
