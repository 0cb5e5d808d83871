/** The promise's outcome, or the signal's reason if that comes first. */
export function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

export const sleep = (ms: number, signal: AbortSignal) =>
  unlessAborted(new Promise((resolve) => setTimeout(resolve, ms)), signal);

export const wasAborted = (error: unknown) => error instanceof DOMException && error.name === "AbortError";
