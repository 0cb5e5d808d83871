import { useEffect } from "preact/hooks";

import { bookmarkletUrl } from "../bookmarklet/link.ts";
import { offline } from "../io/assets.ts";
import { OFFLINE_PAGE } from "../io/offline-copy.ts";
import { BUILT_IN } from "../state/file-session.ts";
import { href, route } from "../state/route.ts";
import { rich, t } from "../strings/index.ts";
import { useTitle } from "./hooks.ts";
import { Icon } from "./icon.tsx";
import { OpenFiles } from "./open-files.tsx";
import { Search, WikiChoice } from "./search.tsx";

function Bookmarklet() {
  const url = bookmarkletUrl({
    elsewhere: t("bookmarklet.elsewhere"),
    blocked: t("bookmarklet.blocked"),
    open: t("bookmarklet.open"),
    working: t("bookmarklet.working"),
    silent: t("bookmarklet.silent"),
    next: t("passage.next"),
    undo: t("bookmarklet.undo"),
    close: t("close"),
  });
  return (
    <a class="button bookmarklet" href={url}>
      <Icon name="logo" />
      {t("bookmarklet.name")}
    </a>
  );
}

export function Home() {
  useTitle(undefined);
  useEffect(() => document.querySelector<HTMLElement>(".hero [role=combobox]")?.focus(), []);
  const { file, wiki } = route.value;
  const example = <a href={href({ wiki, file: BUILT_IN })}>{t("home.exampleLink")}</a>;
  const goneFile = file !== undefined && (
    <p class="notice caution">{rich("files.gone", { name: <bdi>{file}</bdi> })}</p>
  );
  return (
    <div class="home">
      <section class="hero stack">
        <h1>{t("home.question")}</h1>
        <p class="lede">{t("home.lede")}</p>
        {goneFile}
        {!offline && <Search />}
        <div class="row apart">
          {!offline && <WikiChoice />}
          <p class="muted">{rich("home.example", { example })}</p>
        </div>
      </section>
      {!offline && (
        <div class="ways">
          <section>
            <h2>{t("home.bookmarklet.title")}</h2>
            <p class="muted">{t("home.bookmarklet.text")}</p>
            <Bookmarklet />
          </section>
          <section>
            <h2>{t("home.files.title")}</h2>
            <p class="muted">{t("home.files.text")}</p>
            <OpenFiles />
          </section>
          <section>
            <h2>{t("home.offline.title")}</h2>
            <p class="muted">{t("home.offline.text")}</p>
            <a class="button" href={OFFLINE_PAGE} download>
              <Icon name="download" />
              {t("home.offline.link")}
            </a>
          </section>
        </div>
      )}
    </div>
  );
}
