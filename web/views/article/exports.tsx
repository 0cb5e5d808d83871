import { fileSurface, type Surface } from "#wasm";

import { download } from "../../io/download.ts";
import { offlineCopy } from "../../io/offline-copy.ts";
import { priors } from "../../state/app.ts";
import { route } from "../../state/route.ts";
import type { Session } from "../../state/session.ts";
import type { Version } from "../../state/version.ts";
import { t } from "../../strings/index.ts";
import { explain } from "../../strings/wording.ts";
import { paint } from "../charts/canvas.tsx";
import { axisInRoute, type Plot } from "../charts/curves.tsx";
import { useAction } from "../hooks.ts";
import { Icon } from "../icon.tsx";

export function Exports({ session, version, plot }: { session: Session; version: Version; plot: Plot }) {
  const { isBusy, error, run } = useAction();
  const { title } = version.report;
  // People's scores are left out, as the command line leaves them out by default.
  const options = { model: route.value.tab === "models" ? "paper" : "survival", priors: priors.value } as const;
  const draw = (surface: Surface) =>
    plot.curves.picture({ along: axisInRoute(), labels: { ...plot.labels, title } }, surface);

  function png(): Promise<Blob> {
    const canvas = document.createElement("canvas");
    paint(canvas, fileSurface(), draw);
    return new Promise((resolve, reject) =>
      canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error(t("export.noPicture"))))),
    );
  }

  const formats = [
    ["json", "application/json", () => version.ask((article) => article.json({ ...options, words: true }))],
    ["csv", "text/csv", () => version.ask((article) => article.csv(options))],
    ["png", "image/png", png],
    ["svg", "image/svg+xml", () => draw(fileSurface()).svg()],
    ["html", "text/html", async () => offlineCopy(await session.ask((subject) => subject.storePublic()))],
  ] as const;

  return (
    <>
      <button popovertarget="exports" class="menu-button" aria-busy={isBusy}>
        <Icon name="download" />
        {t(isBusy ? "export.busy" : "export.title")}
      </button>
      <div popover="auto" id="exports" class="menu">
        {formats.map(([extension, type, make]) => (
          <button
            popovertarget="exports"
            popovertargetaction="hide"
            onClick={() => run(async () => download(`${title}.${extension}`, await make(), type))}
          >
            {t(`export.${extension}`, { model: t(`model.${options.model}`) })}
          </button>
        ))}
      </div>
      {error !== undefined && <span role="alert">{explain(error)}</span>}
    </>
  );
}
