// npm start: builds the site, with the options of `npm run build`, and serves it on $PORT, 8080 or any free port.

import { serve } from "./serve.js";

await import("./build.js");
const { default: sirv } = await import("sirv");
const { dist } = await import("./site.js");

// In development mode sirv reads each file afresh, so a later build shows on reload.
const files = sirv(dist, { dev: true });
const { origin } = await serve(files, process.env.PORT ?? 8080).catch((error) => {
  if (process.env.PORT || error.code !== "EADDRINUSE") throw error;
  return serve(files);
});
console.log(`revtrust is at ${origin}/ (Ctrl+C stops it)`);
