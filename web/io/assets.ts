// The files that the page loads. In the offline copy their links hold data: URLs, so nothing is requested.

import init from "#wasm";

export const offline = document.documentElement.hasAttribute("data-offline");

export async function fetchFile(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: HTTP ${response.status}`);
  return response;
}

export function asset(name: "wasm" | "worker" | "history"): Promise<Response> {
  return fetchFile(document.getElementById(`asset-${name}`)?.getAttribute("href") ?? "");
}

/** What a new worker needs. The module is compiled once, for this thread and for every worker. */
export interface Runtime {
  module: WebAssembly.Module;
  workerUrl: string;
  /** Tells one build of the module from another. */
  build: number;
}

export const runtime: Promise<Runtime> = (async () => {
  const [wasm, script] = await Promise.all([
    asset("wasm").then((response) => response.arrayBuffer()),
    asset("worker").then((response) => response.text()),
  ]);
  const module = await WebAssembly.compile(wasm);
  await init({ module_or_path: module });
  return {
    module,
    build: wasm.byteLength,
    workerUrl: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
  };
})();
