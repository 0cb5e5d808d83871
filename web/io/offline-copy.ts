// An offline copy is the offline page with an article's history in place of the example.

import { fetchFile, offline } from "./assets.ts";

export const OFFLINE_PAGE = "revtrust-offline.html";

/** When this copy was saved, if it is one. */
export const copySaved = document.documentElement.dataset.saved;
export const isCopy = copySaved !== undefined;

/** The offline page cannot fetch itself, so it keeps its document from before anything was drawn. */
const pristine = offline ? (document.cloneNode(true) as Document) : undefined;

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error ?? new Error());
    reader.readAsDataURL(blob);
  });
}

/** The copy's HTML. The history goes in as base64, so none of its text can be read as markup. */
export async function offlineCopy(history: Blob): Promise<string> {
  const page = pristine
    ? (pristine.cloneNode(true) as Document)
    : new DOMParser().parseFromString(await (await fetchFile(OFFLINE_PAGE)).text(), "text/html");
  const packed = await new Response(history.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  page.getElementById("asset-history")?.setAttribute("href", await dataUrl(packed));
  page.documentElement.dataset.saved = new Date().toISOString();
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}
