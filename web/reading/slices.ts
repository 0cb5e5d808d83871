import { sleep } from "../io/abort.ts";

const SLICE_MS = 8;

/** Runs the steps of a long job, and lets the browser lay out, paint and take input between them. */
export async function inSlices(steps: Iterable<unknown>, signal: AbortSignal): Promise<void> {
  const iterator = steps[Symbol.iterator]();
  for (let started = performance.now(); !signal.aborted && !iterator.next().done;) {
    if (performance.now() - started < SLICE_MS) continue;
    await sleep(0, signal);
    started = performance.now();
  }
  signal.throwIfAborted();
}
