import "./styles/base.css";
import "./styles/shell.css";
import "./styles/article.css";
import "./styles/reading.css";

import { render } from "preact";

import { offline, runtime } from "./io/assets.ts";
import { startSpareEngine } from "./io/engine.ts";
import { serveBookmarklet } from "./state/answer-bookmarklet.ts";
import { followRoute, session } from "./state/app.ts";
import { startPatrol } from "./state/patrol.ts";
import { loadWatchList } from "./state/watch-list.ts";
import { t } from "./strings/index.ts";
import { App } from "./views/app.tsx";
import { Problem } from "./views/parts.tsx";

const root = document.getElementById("app") ?? document.body;

runtime.then(
  () => {
    followRoute();
    if (!offline) {
      serveBookmarklet();
      loadWatchList();
      startPatrol();
    }
    render(<App />, root);
    if (!session.value) startSpareEngine();
  },
  (cause: unknown) => render(<Problem error={t("error.start", { cause: String(cause) })} />, root),
);
