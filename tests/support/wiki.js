// A real MediaWiki on loopback, installed afresh in a temporary directory.

import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, createReadStream, createWriteStream, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { isIP } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { exportXml } from "../../scripts/export-xml.js";
import { mediawikiDirectory, program } from "./needs.js";
import { templatePages } from "./templates.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

export class Wiki {
  /** Where it answers, with the API at /w/api.php and articles under /wiki/. */
  origin;
  #php = program("php");
  #code = mediawikiDirectory();
  #directory = mkdtempSync(join(tmpdir(), "revtrust-wiki-"));
  #env = { ...process.env, MW_INSTALL_PATH: this.#code, MW_CONFIG_FILE: join(this.#directory, "LocalSettings.php") };
  #server;

  /** Installs and starts a wiki that holds only the templates. Its one account is the administrator "Admin". */
  static async start({ language = "en" } = {}) {
    const wiki = new Wiki();
    await wiki.#install(language);
    await wiki.importPages(templatePages);
    await wiki.#listen();
    return wiki;
  }

  get api() {
    return `${this.origin}/w/api.php`;
  }

  async stop() {
    this.#server.kill();
    await once(this.#server, "exit");
    rmSync(this.#directory, { recursive: true });
  }

  /** Imports made-up pages, as `exportXml` takes them. They count in the link tables. */
  importPages(pages) {
    return this.#import(Readable.from(exportXml(pages)), []);
  }

  /** Imports an export file, plain or .xz. Revisions get new ids, and the link tables stay as they are. */
  importFile(path) {
    const xml = path.endsWith(".xz") ? spawn(program("xz"), ["-dc", path]).stdout : createReadStream(path);
    return this.#import(xml, ["--no-updates"]);
  }

  /** Puts accounts into groups, and blocks accounts or addresses site-wide. */
  async classify({ admin = [], bot = [], blocked = [] }) {
    const promote = (group) => (user) => ({ action: "userrights", user, add: group });
    const calls = [
      ...admin.map(promote("sysop")),
      ...bot.map(promote("bot")),
      ...blocked.map((user) => ({ action: "block", user, expiry: "infinite", reblock: 1 })),
    ];
    await this.#act(
      [...admin, ...bot, ...blocked],
      calls.map((params) => ({ user: "Admin", params })),
    );
  }

  /** Saves an edit now, as an account or an address, and gives the revision's id. `params` go to action=edit. */
  async edit(user, title, params) {
    const { edit } = await this.act(user, { action: "edit", title, ...params });
    return edit.newrevid;
  }

  /** Hides some of "content", "comment" and "user" in revisions of one page. The latest text cannot be hidden. */
  async hide(revisionIds, fields) {
    await this.act("Admin", {
      action: "revisiondelete",
      type: "revision",
      ids: revisionIds.join("|"),
      hide: fields.join("|"),
    });
  }

  /** Makes any API call that needs a token (block, rollback, delete, move…) as an account or an address. */
  async act(user, params) {
    const [reply] = await this.#act([user], [{ user, params }]);
    return reply;
  }

  /** Runs the waiting jobs, which tag reverted edits and update links. */
  async runJobs() {
    await this.#script("runJobs.php", []);
  }

  /** Asks the API over HTTP, logged out. */
  async query(params) {
    const body = new URLSearchParams({ action: "query", format: "json", formatversion: 2, ...params });
    return (await fetch(this.api, { method: "POST", body })).json();
  }

  /** The ids of a page's revisions, oldest first. */
  async revisionIds(title) {
    const ids = [];
    for (let next = {}; next;) {
      const reply = await this.query({ titles: title, prop: "revisions", rvprop: "ids", rvlimit: "max", ...next });
      ids.push(...reply.query.pages[0].revisions.map(({ revid }) => revid));
      next = reply.continue;
    }
    return ids.reverse();
  }

  async #install(language) {
    const directory = this.#directory;
    await this.#script("install.php", [
      ...["--dbtype=sqlite", `--dbpath=${directory}/db`, `--confpath=${directory}`, "--scriptpath=/w"],
      ...["--skins=Vector,MinervaNeue", `--lang=${language}`, `--pass=${randomUUID()}`, "TestWiki", "Admin"],
    ]);
    appendFileSync(this.#env.MW_CONFIG_FILE, `\nrequire ${JSON.stringify(beside("settings.php"))};\n`);
    symlinkSync(this.#code, join(directory, "w"));
  }

  async #listen() {
    const args = ["-d", "opcache.enable_cli=1", "-S", "127.0.0.1:0", "-t", this.#directory, beside("router.php")];
    const server = spawn(this.#php, args, { env: this.#env, stdio: ["ignore", "ignore", "pipe"] });
    process.once("exit", () => server.kill());
    // The log names the port on its first line. The rest is read too, or the pipe would fill.
    const [line] = await once(createInterface(server.stderr), "line");
    this.origin = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (!this.origin) throw new Error(`PHP did not start: ${line}`);
    this.#server = server;
  }

  /** Authors get accounts first, or the wiki would list them as imported names. */
  async #import(xml, options) {
    const path = join(this.#directory, `${randomUUID()}.xml`);
    const authors = new Set();
    // Old exports put names such as "Conversion script" inside <ip>, which the importer refuses.
    const named = (element, name) => (isIP(name) ? element : `<username>${name}</username>`);
    await pipeline(async function* () {
      for await (const read of createInterface(xml)) {
        const line = read.replace(/<ip>(.*?)<\/ip>/, named);
        const author = /<username>(.*?)<\/username>/.exec(line)?.[1];
        if (author) authors.add(author);
        yield `${line}\n`;
      }
    }, createWriteStream(path));
    await this.#act([...authors], []);
    await this.#script("importDump.php", ["--quiet", "--username-prefix=en", ...options, path]);
    rmSync(path);
  }

  async #act(accounts, calls) {
    return JSON.parse(await this.#run([beside("act.php")], JSON.stringify({ accounts, calls })));
  }

  #script(name, args) {
    return this.#run([join(this.#code, "maintenance", name), ...args]);
  }

  async #run(args, input) {
    const running = promisify(execFile)(this.#php, args, { env: this.#env, maxBuffer: Infinity });
    running.child.stdin.end(input);
    const { stdout } = await running.catch((error) => {
      // MediaWiki reports its errors on standard output.
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stdout;
  }
}
