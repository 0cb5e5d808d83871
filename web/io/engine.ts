// The page's end of one worker. Ending the worker is what cancels its work, and what gives its memory back.

import { type Remote, wrap } from "comlink";

import type { Api } from "../worker.ts";
import { unlessAborted } from "./abort.ts";
import { runtime } from "./assets.ts";

/** The worker died, or its wasm trapped, which is how running out of memory shows. */
export class Crash extends Error {}

const FATAL = ["RuntimeError", "RangeError", "InternalError"];

export class Engine {
  readonly #ended = new AbortController();
  readonly #api = this.#start();

  /** Aborted, with the reason, once the worker has ended. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  async #start(): Promise<{ api: Remote<Api> }> {
    const { module, workerUrl } = await runtime;
    const worker = new Worker(workerUrl);
    if (this.ended.aborted) worker.terminate();
    this.ended.addEventListener("abort", () => worker.terminate());
    worker.addEventListener("error", ({ message }) => this.#ended.abort(new Crash(message)));
    const api = wrap<Api>(worker);
    await api.start(module);
    return { api };
  }

  /** Calls the worker. Rejects with the reason if the worker ends first. */
  async ask<Answer>(question: (api: Remote<Api>) => Promise<Answer>): Promise<Answer> {
    try {
      return await unlessAborted(
        this.#api.then(({ api }) => question(api)),
        this.ended,
      );
    } catch (error) {
      if (error instanceof Error && FATAL.includes(error.name)) this.#ended.abort(new Crash(error.message));
      this.ended.throwIfAborted();
      throw error;
    }
  }

  end(): void {
    this.#ended.abort();
  }
}

let spare: Engine | undefined;

/** Starts a worker while the reader is still choosing what to open. */
export function startSpareEngine(): void {
  spare = new Engine();
}

/** A worker that has done nothing yet. */
export function freshEngine(): Engine {
  const engine = spare && !spare.ended.aborted ? spare : new Engine();
  spare = undefined;
  return engine;
}

let shared: Engine | undefined;

/** The one worker behind all work on wikis, so that its requests share one pace. A crashed one is replaced. */
export function wikiEngine(): Engine {
  if (!shared || shared.ended.aborted) shared = freshEngine();
  return shared;
}
