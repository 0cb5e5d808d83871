import { useEffect, useState } from "preact/hooks";

import { parseTarget, parseWiki } from "#wasm";

import { download } from "../io/download.ts";
import { homeWiki } from "../state/app.ts";
import { alerts, checkNow, problems, round, ROUND_MINUTES } from "../state/patrol.ts";
import { href } from "../state/route.ts";
import * as list from "../state/watch-list.ts";
import { dateTime } from "../strings/format.ts";
import { t } from "../strings/index.ts";
import { EditSummary } from "./article/edit.tsx";
import { useAction, useTitle } from "./hooks.ts";
import { FileButton, hostOf, IconButton, Problem, WikiLink } from "./parts.tsx";
import { TitleField, WikiChoice } from "./search.tsx";

function Notifications() {
  const [permission, setPermission] = useState("Notification" in window ? Notification.permission : "denied");
  if (permission !== "default") return <span class="muted">{t(`watch.notifications.${permission}`)}</span>;
  return <button onClick={() => void Notification.requestPermission().then(setPermission)}>{t("watch.notify")}</button>;
}

function Alerts() {
  const { isRunning, ended } = round.value;
  const isQuiet = ended !== undefined && !isRunning && alerts.value.length === 0;
  return (
    <section class="card stack" aria-labelledby="alerts">
      <div class="row apart">
        <h2 id="alerts">{t("watch.alerts")}</h2>
        <div class="row">
          <Notifications />
          <button disabled={isRunning} onClick={() => void checkNow()}>
            {t("watch.checkNow")}
          </button>
        </div>
      </div>
      <p class="muted" role="status">
        {isRunning || ended === undefined ? t("watch.checking") : t("watch.checked", { time: dateTime(ended) })}
      </p>
      {isQuiet && <p>{t(problems.value.size > 0 ? "watch.quietSoFar" : "watch.quiet")}</p>}
      <ul class="plain-list">
        {alerts.value.flatMap(({ wiki, title, riskyEdits }) =>
          riskyEdits.map((edit) => (
            <li class="stack tight">
              <h3>
                <a href={href({ wiki, title, tab: "edits" })} dir="auto">
                  {title}
                </a>
              </h3>
              <EditSummary wiki={wiki} edit={edit} />
              <WikiLink wiki={wiki} to={{ kind: "diff", revision: edit.id }}>
                {t("edit.onWiki")}
              </WikiLink>
            </li>
          )),
        )}
      </ul>
    </section>
  );
}

function Entry({ entry }: { entry: list.Watched }) {
  const { wiki, title } = entry;
  const name = title ?? t("watch.recentChanges");
  const problem = problems.value.get(list.keyOf(entry));
  return (
    <li class="row apart">
      <span>
        {title === null ? (
          name
        ) : (
          <a href={href({ wiki, title })}>
            <bdi>{title}</bdi>
          </a>
        )}{" "}
        <span class="muted">{hostOf(wiki)}</span> {problem && <span class="badge caution">{problem}</span>}
      </span>
      <IconButton icon="close" label={t("watch.remove", { name })} onClick={() => list.unwatch(entry)} />
    </li>
  );
}

export function Watch() {
  useTitle(t("watch.title"));
  const [home, watched] = [homeWiki(), list.watchList.value];
  const [imported, setImported] = useState<number>();
  const { error, run } = useAction();
  useEffect(() => void checkNow(), [watched]);

  function add(typed: string) {
    const { wiki, page } = parseTarget(typed, home);
    if (page.kind !== "title") throw new Error(t("watch.needsTitle"));
    list.watch([{ wiki, title: page.value }]);
  }
  function importFile([file]: [File, ...File[]]) {
    setImported(undefined);
    run(async () => setImported(list.importWatchList(await file.text())));
  }
  const feed = { wiki: home, title: null };
  return (
    <div class="stack wide">
      <h1>{t("watch.title")}</h1>
      <p>{t("watch.intro", { count: ROUND_MINUTES })}</p>
      {list.storageProblem.value && <p class="notice caution">{list.storageProblem.value}</p>}
      {watched.length > 0 && <Alerts />}
      <section class="card stack" aria-labelledby="watched">
        <div class="row apart">
          <h2 id="watched">{t("watch.watched")}</h2>
          <div class="row">
            <FileButton onFiles={importFile}>{t("watch.import")}</FileButton>
            <button
              disabled={watched.length === 0}
              onClick={() => download("revtrust-watch-list.json", list.exportWatchList(), "application/json")}
            >
              {t("watch.export")}
            </button>
          </div>
        </div>
        <Problem error={error} />
        {imported !== undefined && <p role="status">{t("watch.imported", { count: imported })}</p>}
        <TitleField wiki={home} label={t("watch.addLabel")} action={t("watch.add")} onPick={add} />
        <div class="row apart">
          <WikiChoice />
          <button
            disabled={list.isWatched(feed)}
            onClick={() => run(() => list.watch([{ ...feed, wiki: parseWiki(home) }]))}
          >
            {t("watch.addRecent")}
          </button>
        </div>
        <ul class="plain-list">
          {watched.map((entry) => (
            <Entry key={list.keyOf(entry)} entry={entry} />
          ))}
        </ul>
      </section>
    </div>
  );
}
