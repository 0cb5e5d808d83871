// A history from export files, or the one that comes with the page.

import { signal } from "@preact/signals";
import { proxy } from "comlink";

import type { AuthorClass, ListedPage, UserList } from "#wasm";

import groups from "../../example/groups.json";
import { asset } from "../io/assets.ts";
import { Crash, type Engine, freshEngine } from "../io/engine.ts";
import { runJob } from "../io/network.ts";
import { isCopy } from "../io/offline-copy.ts";
import { t } from "../strings/index.ts";
import type { Route } from "./route.ts";
import { Session } from "./session.ts";

/** The name in the URL of the history that comes with the page: the example, or an offline copy's article. */
export const BUILT_IN = "built-in";

const EXAMPLE_LISTS = Object.entries(groups).map(([name, users]) => ({ class: name, names: users.join("\n") }));

/** A URL cannot hold a file, so it names one that is kept here, until the page is closed. */
const opened = new Map<string, File[]>();

/** Keeps files, and gives their name for the URL. */
export function keepFiles(files: File[]): string {
  const first = files[0]?.name ?? "";
  let name = first;
  for (let copy = 2; opened.has(name) || name === BUILT_IN; copy++) name = `${first} (${copy})`;
  opened.set(name, files);
  return name;
}

export const hasFiles = (name: string) => name === BUILT_IN || opened.has(name);

export class FileSession extends Session {
  /** Every page in the files. With several and no title, the reader has yet to choose. */
  readonly pages = signal<ListedPage[]>([]);
  /** A revision before which a chunk seems to be missing. */
  readonly afterGap = signal<number>();
  /** The pages listed last, so that going back to the list does not read a whole dump again. */
  static #listed?: { file: string; pages: ListedPage[] };

  constructor(
    readonly file: string,
    readonly title: string | undefined,
  ) {
    super();
  }

  get isExample(): boolean {
    return this.file === BUILT_IN && !isCopy;
  }

  get isChoosing(): boolean {
    return this.title === undefined && this.pages.value.length > 1;
  }

  serves(route: Route): boolean {
    return route.file === this.file && route.title === this.title;
  }

  /** A file that could not be read will not be read the next time. */
  override mayPass(error: unknown): boolean {
    const isFileAtFault = this.file !== BUILT_IN && !this.whole.value && !(error instanceof Crash);
    return !isFileAtFault && super.mayPass(error);
  }

  /** Its own worker, since a read of a file can only be cancelled by ending it. */
  protected connect(): Engine {
    const engine = freshEngine();
    this.closed.addEventListener("abort", () => engine.end());
    return engine;
  }

  protected async load(signal: AbortSignal): Promise<void> {
    const { engine } = this.link;
    const cancel = () => engine.end();
    signal.addEventListener("abort", cancel);
    try {
      if (!(await this.#read())) return;
      if (this.isExample) await this.ask((subject) => subject.classAuthors(EXAMPLE_LISTS as UserList[]));
      this.status.value = { kind: "analysing" };
      await this.analyse();
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }

  /** Says whether there is a history to analyse. */
  async #read(): Promise<boolean> {
    if (this.file === BUILT_IN && isCopy) {
      const packed = (await asset("history")).body?.pipeThrough(new DecompressionStream("gzip"));
      const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
      if (await this.ask((subject) => subject.restore(bytes))) return true;
      throw new Error(t("error.damagedCopy"));
    }
    if (this.title === undefined && FileSession.#listed?.file === this.file) {
      this.pages.value = FileSession.#listed.pages;
      return false;
    }
    const files = opened.get(this.file) ?? [new File([await (await asset("history")).blob()], this.file)];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    let isReading = true;
    // Progress comes on a channel of its own, so it can arrive after the result.
    const onRead = (read: number) => {
      if (isReading) this.status.value = { kind: "reading", read, size };
    };
    const { pages, found, afterGap } = await this.ask((subject) =>
      subject.read(files, this.title, proxy(onRead)),
    ).finally(() => (isReading = false));
    this.pages.value = pages;
    this.afterGap.value = found ? afterGap : undefined;
    if (pages.length > 1) FileSession.#listed = { file: this.file, pages };
    if (!found && this.title !== undefined) throw new Error(t("error.notInFiles", { title: this.title }));
    return found;
  }

  /** Classes the authors that a file names. Rejects, with nothing changed, if it is no list of names. */
  async classFrom(file: File, as: AuthorClass): Promise<void> {
    // Wikis compose accents, and some editors do not.
    const names = (await file.text()).normalize();
    if (names.includes("\ufffd")) throw new Error(t("error.notUtf8", { name: file.name }));
    await this.ask((subject) => subject.classAuthors([{ class: as, names }]));
    await this.run(async () => {
      this.status.value = { kind: "analysing" };
      await this.analyse();
    });
  }

  /** Asks the wiki that the export came from about its authors. */
  classOn(wiki: string): Promise<void> {
    return this.run(async (signal) => {
      this.status.value = { kind: "classing" };
      await runJob(this.link, wiki, { kind: "class_authors" }, { signal, onPause: this.onPause });
      await this.analyse();
    });
  }
}
