// The built product, as tests and benchmarks reach it.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import sirv from "sirv";
import { installBuildTools } from "../../scripts/install.js";
import { serve } from "../../scripts/serve.js";
import { root, run, targetDirectory } from "../../scripts/shell.js";
import { program } from "./needs.js";

const SUB_PATH = "/some/sub-path";

export const offlineUrl = pathToFileURL(join(root, "dist", "revtrust-offline.html")).href;

/** Serves dist/ under a sub-path, as a project's pages on a static host are. `url` ends in a slash. */
export async function serveSite() {
  const files = sirv(join(root, "dist"), { dev: true });
  const server = await serve((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  return { ...server, url: `${server.origin}${SUB_PATH}/` };
}

/** Playwright's options for a Chromium that can reach nothing but loopback. */
export function chromiumOptions() {
  const args = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"];
  return { executablePath: program("chromium"), args };
}

/** Builds `revtrust` and gives its path. */
export function buildCommand({ release = false } = {}) {
  installBuildTools();
  run("cargo", ["build", "--quiet", "--bin", "revtrust", ...(release ? ["--release"] : [])]);
  return join(targetDirectory(), release ? "release" : "debug", "revtrust");
}

/** Runs a program without blocking this process's servers, and gives `{status, stdout, stderr}`. */
export function capture(path, args, { input, ...options } = {}) {
  return new Promise((resolve) => {
    const child = execFile(path, args, { maxBuffer: Infinity, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    // The program may end without reading its input.
    child.stdin.on("error", () => {}).end(input);
  });
}
