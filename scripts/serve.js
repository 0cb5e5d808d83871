import { once } from "node:events";
import { createServer } from "node:http";

/** Starts an HTTP server on loopback. Port 0 picks a free one. */
export async function serve(handler, port = 0) {
  const server = createServer(handler).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
