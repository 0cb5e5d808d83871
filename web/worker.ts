// Holds histories and analyses, so that the page stays responsive however long they are.

import { expose, proxy } from "comlink";

import init, { Article, Client, PageHistory, PagePicker, type Question, type UserList } from "#wasm";

import { BlobSource, inFile } from "./io/blob-source.ts";

const PROGRESS_EVERY_MS = 100;

/** One client for all of this worker's jobs, since it keeps the pace. */
let client: Client | undefined;

/** One page's history, from wherever it comes. */
export class Subject {
  #history = new PageHistory();

  #replace(history: PageHistory | undefined): boolean {
    if (!history) return false;
    this.#history.free();
    this.#history = history;
    return true;
  }

  /** Takes a stored history, if it can be read. */
  restore(bytes: Uint8Array): boolean {
    return this.#replace(PageHistory.fromBytes(bytes));
  }

  clear(): void {
    this.#replace(new PageHistory());
  }

  /** Takes one page out of export files, and lists them all. */
  async read(files: File[], title: string | undefined, onRead: (bytes: number) => void) {
    const picker = new PagePicker(title);
    let [before, reported] = [0, -Infinity];
    for (const file of files) {
      const source = new BlobSource(file);
      try {
        picker.open(source);
        do {
          if (performance.now() - reported > PROGRESS_EVERY_MS) {
            onRead(before + source.position);
            reported = performance.now();
          }
          await source.readAhead();
        } while (picker.step());
      } catch (error) {
        throw inFile(file.name, error);
      }
      before += file.size;
    }
    const [pages, afterGap] = [picker.pages(), picker.afterGap()];
    return { pages, afterGap, found: (title !== undefined || pages.length === 1) && this.#replace(picker.take()) };
  }

  store = () => new Blob([this.#history.toBytes() as Uint8Array<ArrayBuffer>]);
  storePublic = () => new Blob([this.#history.toPublicBytes() as Uint8Array<ArrayBuffer>]);
  extent = () => this.#history.extent();
  lists = (revision: number) => this.#history.lists(revision);
  lacksTextsAround = (revision: number) => this.#history.lacksTextsAround(revision);
  classAuthors = (lists: UserList[]) => this.#history.classAuthors(lists);

  /** Starts a job, which may add to this history. */
  job = (wiki: string, question: Question) =>
    proxy((client ??= Client.interactive()).start(wiki, question, this.#history));

  /** Analyses the history as it stands, or as it stood at a revision. */
  analyse = (revision?: number) => proxy(new Article(this.#history, revision));

  free = () => this.#history.free();
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },
  subject: () => proxy(new Subject()),
};

export type Api = typeof api;

expose(api);
