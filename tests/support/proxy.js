// Stands in front of the test wiki as Wikipedia's servers would, and counts, delays, throttles and breaks requests.

import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { serve } from "../../scripts/serve.js";

// Wikipedia's policy, with a few of the hosts that it lists. Only the name "localhost" is among them, so another
// port of 127.0.0.1 is as foreign as any static host.
const LISTED = "'self' *.wikipedia.org *.wikimedia.org *.toolforge.org *.jsdelivr.net localhost:*";
const SECURITY_POLICY = [
  `script-src 'unsafe-eval' 'unsafe-inline' blob: ${LISTED}`,
  `default-src data: blob: ${LISTED}`,
  `style-src 'unsafe-inline' data: blob: ${LISTED}`,
  "object-src 'none'",
].join("; ");

const CORS = { "access-control-allow-origin": "*", "access-control-expose-headers": "Retry-After" };
const THROTTLE_CHUNK = 32 * 1024;

const refusal = (status, headers, text) => () => ({ status, headers, body: Buffer.from(text) });
const firstHalf = (body) => body.subarray(0, body.length >> 1);

/** Each takes a function that gets the wiki's reply, and gives the reply to send instead. */
export const faults = {
  rateLimit: refusal(429, { ...CORS, "retry-after": "1" }, "You are making too many requests to the API."),
  rateLimitWithoutCors: refusal(429, { "retry-after": "1" }, "You are making too many requests to the API."),
  unavailable: refusal(503, { ...CORS, "content-type": "text/html" }, "<h1>Service unavailable</h1>"),
  errorAs200: refusal(
    200,
    { ...CORS, "content-type": "application/json" },
    JSON.stringify({
      error: { code: "internal_api_error_DBQueryError", info: "A database query error has occurred." },
    }),
  ),
  /** The connection drops halfway through the body. */
  cut: async (forward) => ({ ...(await forward()), cut: true }),
  /** A complete HTTP reply with half of the JSON. */
  async truncated(forward) {
    const reply = await forward();
    return { ...reply, body: firstHalf(reply.body) };
  },
  /** No reply at all. */
  hang: () => new Promise(() => {}),
};

export class WikiProxy {
  /** Where it answers. */
  origin;
  /** Every request but preflights: `{method, path, params, headers, started}`, then `{status, bytes}` as sent. */
  requests = [];
  /** The most requests that were ever open at once. */
  mostAtOnce = 0;
  /** Milliseconds added to each request, preflights included. */
  latency = 0;
  bitsPerSecond = Infinity;
  /** Whether replies carry Wikipedia's content security policy. */
  securityPolicy = false;
  /**
   * Called with each request and its index in `requests`. It may wait, edit the wiki, and return one of `faults` or
   * any function like them.
   */
  intercept = () => undefined;

  #upstream;
  #server;
  #open = 0;

  static async start(wiki) {
    const proxy = new WikiProxy();
    proxy.#upstream = wiki.origin;
    proxy.#server = await serve((request, response) => {
      // A client that gives up is no fault of the proxy's.
      proxy.#handle(request, response).catch((error) => response.destroyed || Promise.reject(error));
    });
    proxy.origin = proxy.#server.origin;
    return proxy;
  }

  get api() {
    return `${this.origin}/w/api.php`;
  }

  /** Bytes sent in bodies so far, compressed where the client allowed it. */
  get bytes() {
    return this.requests.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  }

  articleUrl(title) {
    return `${this.origin}/wiki/${encodeURIComponent(title.replaceAll(" ", "_"))}`;
  }

  stop() {
    return this.#server.close();
  }

  async #handle(request, response) {
    const { method, headers } = request;
    const body = await buffer(request);
    const forward = () => this.#forward(request, body);
    await sleep(this.latency);
    if (method === "OPTIONS") return this.#send(await forward(), response, {});

    const url = new URL(request.url, this.origin);
    const params = Object.fromEntries([...url.searchParams, ...new URLSearchParams(body.toString())]);
    const record = { method, path: url.pathname, params, headers, started: performance.now() };
    this.requests.push(record);
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.#open);
    response.once("close", () => this.#open--);
    const fault = await this.intercept(record, this.requests.length - 1);
    await this.#send(await (fault ? fault(forward) : forward()), response, record);
  }

  async #forward({ method, url, headers }, body) {
    const plain = { ...headers, "accept-encoding": "identity", connection: "close" };
    const [reply] = await once(httpRequest(this.#upstream + url, { method, headers: plain }).end(body), "response");
    return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
  }

  async #send({ status, headers, body, cut }, response, record) {
    const compress = body.length > 0 && /gzip/.test(record.headers?.["accept-encoding"]);
    const whole = compress ? gzipSync(body) : body;
    const sent = cut ? firstHalf(whole) : whole;
    Object.assign(record, { status, bytes: sent.length });

    response.statusCode = status;
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    response.removeHeader("transfer-encoding");
    response.setHeader("connection", "keep-alive").setHeader("content-length", whole.length);
    if (compress) response.setHeader("content-encoding", "gzip");
    if (this.securityPolicy) response.setHeader("content-security-policy", SECURITY_POLICY);

    const started = performance.now();
    for (let at = 0; at < sent.length; at += THROTTLE_CHUNK) {
      const chunk = sent.subarray(at, at + THROTTLE_CHUNK);
      const early = started + ((at + chunk.length) * 8000) / this.bitsPerSecond - performance.now();
      if (early > 0) await sleep(early);
      await new Promise((written) => response.write(chunk, written));
    }
    if (cut) response.destroy();
    else response.end();
  }
}
