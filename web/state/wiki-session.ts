// A history from a wiki: what is stored first, then a quick look, then the rest in the background.

import { signal } from "@preact/signals";

import { type Depth, type Figures, parseTarget, type Progress, type Question, type Wanted } from "#wasm";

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

interface Place {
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
  #wasStored = false;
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
    const title = page.kind === "title" ? page.value : undefined;
    this.#wiki = this.place.value?.wiki ?? wiki;
    if (title !== undefined && (await this.#extent()).revisions === 0) await this.#showStored(title);
    try {
      await this.#fetchNewest(page, signal);
    } catch (error) {
      if (title !== undefined && error instanceof WikiError && error.step.is_gone) {
        await cache.forget(this.#wiki, title);
        await this.discard();
      } else if (title !== undefined && !this.#wasStored && !(error instanceof Crash)) {
        await this.#save();
      }
      throw error;
    }
    await this.#deepen(signal);
    if (this.#wasStored && this.#depth !== "quick") void this.#verify(signal);
  }

  async #showStored(title: string): Promise<void> {
    const stored = await this.#restore(title);
    if (!stored) return;
    // An old version that the stored history holds needs no history of its own.
    const { at } = this.#asked;
    if (at !== undefined && (await this.ask((subject) => subject.lists(at)))) this.#asked.at = undefined;
    if (this.#asked.at !== undefined || (await this.#extent()).depth === null) return;
    this.isUnconfirmed.value = true;
    await this.analyse(stored.figures);
    if (!stored.figures) await this.#save(this.whole.value?.figures);
  }

  async #fetchNewest(page: Wanted, signal: AbortSignal): Promise<void> {
    const question = { kind: "fetch", value: { page, at: this.#asked.at ?? null, depth: "quick" } } as const;
    let fetched = await this.#job(question, signal, "quick");
    this.#wiki = fetched.wiki;
    // A redirect or another spelling can lead to a page that is stored.
    if (!this.#wasStored && !this.place.value && fetched.at === null && (await this.#restore(fetched.title))) {
      fetched = await this.#job(question, signal, "quick");
    }
    this.place.value = { wiki: fetched.wiki, title: fetched.title, at: fetched.at ?? undefined };
    // An attempt that failed may have added revisions, which this one then found nothing new in.
    const isShown = this.whole.value?.timeline.length === (await this.#extent()).revisions;
    if (fetched.changed || !isShown) await this.#keep();
    this.isUnconfirmed.value = false;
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

  async #restore(title: string): Promise<cache.Stored | undefined> {
    const stored = await cache.load(this.#wiki, title);
    this.#wasStored = stored !== undefined && (await this.ask((subject) => subject.restore(stored.history)));
    return this.#wasStored ? stored : undefined;
  }

  /** A history that ends at an old version is not the page's, so it is never stored. */
  async #save(figures?: Figures): Promise<void> {
    const { title, revisions } = await this.#extent();
    if (revisions === 0 || (this.place.value ?? this.#asked).at !== undefined) return;
    await cache.save(this.#wiki, title, await this.ask((subject) => subject.store()), figures);
  }

  /** Stores and analyses what has been fetched. */
  async #keep({ quietly = false } = {}): Promise<void> {
    if (!quietly) this.status.value = { kind: "analysing" };
    await this.#save();
    await this.analyse();
    await this.#save(this.whole.value?.figures);
  }
}
