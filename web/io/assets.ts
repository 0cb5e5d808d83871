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
interface Runtime {
  module: WebAssembly.Module;
  workerUrl: string;
}

/** Browsers keep the optimised code of a streamed module for the next visit, but stream only the right media type. */
async function compile(response: Response): Promise<WebAssembly.Module> {
  if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

export const runtime: Promise<Runtime> = (async () => {
  const [module, script] = await Promise.all([
    asset("wasm").then(compile),
    asset("worker").then((response) => response.text()),
  ]);
  await init({ module_or_path: module });
  return { module, workerUrl: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
})();
