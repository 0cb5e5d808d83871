// A second article, whose curve is laid over the first.

import { parseTarget } from "#wasm";

import { offline } from "../../io/assets.ts";
import { comparison, homeWiki } from "../../state/app.ts";
import { FileSession, keepFiles } from "../../state/file-session.ts";
import { changed, go, route } from "../../state/route.ts";
import type { Session } from "../../state/session.ts";
import { rich, t } from "../../strings/index.ts";
import { FileButton } from "../parts.tsx";
import { TitleField } from "../search.tsx";
import { PageList } from "./page-list.tsx";
import { Coverage, Status } from "./status.tsx";

export function Compare({ session }: { session: Session }) {
  const other = comparison.value;
  if (other) {
    const report = other.whole.value?.report;
    const name = <bdi>{report?.title ?? route.value.vs ?? route.value.vsfile}</bdi>;
    return (
      <div class="stack tight" id="comparison">
        <p class="row">
          <span>{rich("compare.with", { name })}</span>
          <button onClick={() => go(changed({ vs: undefined, vsfile: undefined }))}>{t("compare.remove")}</button>
        </p>
        <Status session={other} />
        {report && <Coverage session={other} report={report} />}
        {other instanceof FileSession && other.isChoosing && <PageList session={other} to={(vs) => changed({ vs })} />}
      </div>
    );
  }
  const wiki = homeWiki();
  function compareWith(typed: string) {
    parseTarget(typed, wiki);
    go(changed({ wiki, vs: typed.trim(), vsfile: undefined }));
  }
  const sameFile = session instanceof FileSession && session.pages.value.length > 1 ? session.file : undefined;
  return (
    <div class="row" id="comparison">
      {!offline && <TitleField wiki={wiki} label={t("compare.label")} action={t("compare.go")} onPick={compareWith} />}
      {sameFile && <button onClick={() => go(changed({ vsfile: sameFile }))}>{t("compare.sameFile")}</button>}
      <FileButton many onFiles={(files) => go(changed({ vs: undefined, vsfile: keepFiles(files) }))}>
        {t("compare.file")}
      </FileButton>
    </div>
  );
}
