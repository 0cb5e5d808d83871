import { signal } from "@preact/signals";
import { type Inputs, useEffect, useMemo, useState } from "preact/hooks";

export interface Outcome<Value> {
  /** The latest result. It stays while a newer one is on its way, so that nothing flickers. */
  value?: Value;
  error?: unknown;
  isPending: boolean;
}

/** Runs a task whenever the inputs change, and drops the one before. */
export function useAsync<Value>(task: (signal: AbortSignal) => Promise<Value>, inputs: Inputs): Outcome<Value> {
  const run = useMemo(() => new AbortController(), inputs);
  const [ended, setEnded] = useState<{ run?: AbortController; value?: Value; error?: unknown }>({});
  useEffect(() => {
    task(run.signal).then(
      (value) => run.signal.aborted || setEnded({ run, value }),
      (error: unknown) => run.signal.aborted || setEnded({ run, error }),
    );
    return () => run.abort();
  }, [run]);
  const isPending = ended.run !== run;
  return { value: ended.value, error: isPending ? undefined : ended.error, isPending };
}

/** Runs what the reader asks for, and keeps the error if it fails. */
export function useAction() {
  const [state, setState] = useState<{ isBusy: boolean; error?: unknown }>({ isBusy: false });
  async function run(action: () => unknown): Promise<void> {
    setState({ isBusy: true });
    try {
      await action();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, error });
    }
  }
  return { ...state, run: (action: () => unknown) => void run(action) };
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
export const prefersDark = signal(darkness.matches);
darkness.addEventListener("change", ({ matches }) => (prefersDark.value = matches));

/** A key that changes with an object's identity, so that what was shown of the last one is not kept. */
export const useKey = (object: unknown) => useMemo(() => Symbol(), [object]);

export function useTitle(title: string | undefined): void {
  useEffect(() => void (document.title = title ? `${title} · revtrust` : "revtrust"), [title]);
}
