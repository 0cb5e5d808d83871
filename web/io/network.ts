// Carries out the jobs that the planner in the worker describes. Only this file talks to wikis.

import { type Remote, transfer } from "comlink";

import type { Answer, Job, Progress, Question, Step, WaitCause } from "#wasm";

import type { Subject } from "../worker.ts";
import { sleep, unlessAborted } from "./abort.ts";
import { type Engine, wikiEngine } from "./engine.ts";
import { queue } from "./queue.ts";

export type AnswerTo<Asked extends Question> = Extract<Answer, { kind: Asked["kind"] }>["value"];

/** A job failed, after any retries. */
export class WikiError extends Error {
  constructor(readonly step: Extract<Step, { kind: "failed" }>) {
    super(step.message);
  }
}

/** Keeping to the wiki's rate limit is worth a word only when it holds things up for longer than this. */
const LONG_PACE_MS = 2000;

/** A wait that the reader should be told of. */
export interface Pause {
  cause: WaitCause;
  until: number;
}

interface Control {
  signal: AbortSignal;
  /** Called before each request, which waits for it. */
  onProgress?: (progress: Progress) => Promise<void>;
  /** Called as a pause begins, and again with nothing as it ends. */
  onPause?: (pause: Pause | undefined) => void;
}

/** A history in a worker. */
export interface Link {
  engine: Engine;
  subject: Promise<Remote<Subject>>;
}

export function linkTo(engine: Engine): Link {
  const subject = engine.ask((api) => api.subject());
  // If the worker ends while it starts, the calls that wait for it report that, without ever getting as far as this.
  subject.catch(() => undefined);
  return { engine, subject };
}

/** Requests go one at a time, whichever job they are for. */
const inTurn = queue();

async function send(step: Extract<Step, { kind: "request" }>, job: Remote<Job>, signal: AbortSignal): Promise<void> {
  const { url, body } = step.request;
  let response, bytes;
  try {
    response = await fetch(url, {
      ...(body === null ? {} : { method: "POST", body: new URLSearchParams(body) }),
      headers: { "Api-User-Agent": step.user_agent },
      credentials: "omit",
      signal: AbortSignal.any([signal, AbortSignal.timeout(step.timeout_ms)]),
    });
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    signal.throwIfAborted();
    return job.fail(Date.now(), error instanceof Error ? error.message : String(error));
  }
  await job.reply(Date.now(), response.status, response.headers.get("Retry-After"), transfer(bytes, [bytes.buffer]));
}

async function drive(job: Remote<Job>, { signal, onProgress, onPause }: Control): Promise<Answer> {
  for (;;) {
    signal.throwIfAborted();
    const step = await job.next(Date.now());
    if (step.kind === "done") return step.answer;
    if (step.kind === "failed") throw new WikiError(step);
    if (step.kind === "wait") {
      const { cause, ms } = step.wait;
      if (cause !== "pace" || ms > LONG_PACE_MS) onPause?.({ cause, until: Date.now() + ms });
      await sleep(ms, signal).finally(() => onPause?.(undefined));
    } else {
      await onProgress?.(await job.progress());
      const sent = inTurn(() => unlessAborted(send(step, job, signal), signal));
      await unlessAborted(sent, signal);
    }
  }
}

/** Runs a job, which may add to the linked history. */
export function runJob<Asked extends Question>(
  { engine, subject }: Link,
  wiki: string,
  question: Asked,
  control: Control,
): Promise<AnswerTo<Asked>> {
  return engine.ask(async () => {
    const job = await (await subject).job(wiki, question);
    try {
      const answer = await drive(job, { ...control, signal: AbortSignal.any([control.signal, engine.ended]) });
      return answer.value as AnswerTo<Asked>;
    } finally {
      void job.free();
    }
  });
}

/** Asks a wiki something that concerns no history in hand. */
export function askWiki<Asked extends Question>(wiki: string, question: Asked, signal: AbortSignal) {
  return runJob(linkTo(wikiEngine()), wiki, question, { signal });
}
