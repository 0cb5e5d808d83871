// The model of Zeng and others (2006) as their paper shows it: Figures 3, 4 and 5, Table 1 and the 0.842 rule.

import { useState } from "preact/hooks";

import { type AuthorPriors, type Density, type Model, Picture, type Report } from "#wasm";

import { ownPriors, priors } from "../../state/app.ts";
import type { Version } from "../../state/version.ts";
import { chance, date, number, share } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { Chart } from "../charts/canvas.tsx";
import { TrustCurves, usePlot } from "../charts/curves.tsx";
import { useAsync } from "../hooks.ts";
import { Awaited, Choice, Disclosure, Table } from "../parts.tsx";

const CLASSES = ["admin", "registered", "anonymous", "blocked"] as const;
const SHAPES = { min: 0.1, max: 10_000 };

function Priors() {
  const current = priors.value;
  function field(name: keyof AuthorPriors, shape: "alpha" | "beta") {
    function onChange({ currentTarget }: { currentTarget: HTMLInputElement }) {
      if (!currentTarget.reportValidity()) return;
      ownPriors.value = { ...current, [name]: { ...current[name], [shape]: currentTarget.valueAsNumber } };
    }
    const label = t(`priors.${shape}Of`, { class: t(`class.${name}`) });
    return (
      <input
        type="number"
        required
        step="any"
        {...SHAPES}
        aria-label={label}
        value={current[name][shape]}
        onChange={onChange}
      />
    );
  }
  const names = CLASSES.map((name) => t(`class.${name}`));
  const mean = ({ alpha, beta }: AuthorPriors["admin"]) => chance(alpha / (alpha + beta));
  return (
    <section class="card stack" id="priors">
      <div class="row apart">
        <h2>{t("priors.title")}</h2>
        <button disabled={!ownPriors.value} onClick={() => (ownPriors.value = undefined)}>
          {t("priors.reset")}
        </button>
      </div>
      <Chart label={t("priors.title")} height={220} draw={(surface) => Picture.priors(current, names, surface)} />
      <Table
        label={t("priors.title")}
        columns={[t("priors.class"), "α", "β", t("priors.mean")]}
        rows={CLASSES.map((name, at) => [names[at], field(name, "alpha"), field(name, "beta"), mean(current[name])])}
      />
    </section>
  );
}

/** The chance that trust lies in each tenth of its range. */
function tenths({ heights }: Density): number[] {
  const tenthOf = (bin: number) => Math.floor((10 * (bin + 0.5)) / heights.length);
  const mass = (tenth: number) => heights.reduce((sum, height, bin) => sum + (tenthOf(bin) === tenth ? height : 0), 0);
  return Array.from({ length: 10 }, (_, tenth) => mass(tenth) / heights.length);
}

function Densities({ version }: { version: Version }) {
  const [model, setModel] = useState<Model>("paper");
  const { timeline } = version;
  const [chosen, setChosen] = useState<number>();
  const position = Math.min(chosen ?? Infinity, timeline.length - 1);
  const options = { model, priors: priors.value };
  const found = useAsync(async () => {
    const positions = [0, position];
    const densities = await Promise.all(positions.map((at) => version.ask((article) => article.density(options, at))));
    const name = (at: number) => t("density.version", { number: at + 1, date: date(timeline.at(at).timestamp) });
    return { densities, names: positions.map(name) };
  }, [version, model, options.priors, position]);
  return (
    <section class="card stack" id="densities">
      <div class="row apart">
        <h2>{t("density.title")}</h2>
        <Choice
          label={t("density.model")}
          options={{ paper: t("model.paper"), survival: t("model.survival") }}
          value={model}
          onChange={setModel}
        />
      </div>
      <Awaited outcome={found}>
        {({ densities, names }) => (
          <>
            <Chart
              label={t("density.title")}
              height={220}
              draw={(surface) => Picture.densities(densities, names, surface)}
            />
            <label class="row unwrapped">
              {t("density.choose")}
              <input
                type="range"
                min={1}
                max={timeline.length}
                value={position + 1}
                onChange={({ currentTarget }) => setChosen(currentTarget.valueAsNumber - 1)}
              />
            </label>
            <Disclosure label={t("chart.table")}>
              <Table
                label={t("density.title")}
                columns={[t("curve.trust"), ...names]}
                rows={Array.from({ length: 10 }, (_, tenth) => [
                  t("trust.range", { low: share(tenth / 10), high: share((tenth + 1) / 10) }),
                  ...densities.map((density) => share(tenths(density)[tenth] ?? 0)),
                ])}
              />
            </Disclosure>
          </>
        )}
      </Awaited>
    </section>
  );
}

function Statistics({ report: { statistics, coverage } }: { report: Report }) {
  const shares = [...CLASSES, "insertion", "deletion"] as const;
  const isKnown = (name: string) => coverage.classes_known || (name !== "admin" && name !== "blocked");
  return (
    <section class="card stack" id="statistics">
      <h2>{t("statistics.title")}</h2>
      <Table
        label={t("statistics.title")}
        columns={[t("statistics.measure"), t("statistics.value")]}
        rows={[
          [t("statistics.revisions"), number(statistics.revisions)],
          [t("statistics.final_words"), number(statistics.final_words)],
          ...shares.map((name) => [
            t(`statistics.${name}`),
            isKnown(name) ? share(statistics[name]) : t("statistics.unknown"),
          ]),
        ]}
      />
    </section>
  );
}

function Sampling({ report }: { report: Report }) {
  const { draws, seed, model_version, diagnostics } = report;
  return (
    <section class="card stack">
      <h2>{t("sampling.title")}</h2>
      <p>{t("sampling.why")}</p>
      <p class="muted">
        {t("sampling.text", {
          draws,
          effective: number(diagnostics.effective_draws),
          rHat: number(diagnostics.r_hat, 3),
          seed,
          version: model_version,
        })}
      </p>
    </section>
  );
}

export function Models({ version }: { version: Version }) {
  const current = priors.value;
  const paper = useAsync(() => version.paper(current), [version, current]);
  const plot = usePlot(paper.value && { name: t("model.paper"), timeline: paper.value.timeline }, []);
  return (
    <div class="stack wide">
      <section class="card stack" id="paper">
        <h2>{t("paper.title")}</h2>
        <p class="muted">{t("paper.help")}</p>
        <Awaited outcome={paper}>
          {({ report: { trust, passes_paper_rule } }) => (
            <p role="status">
              {t("paper.result", {
                mean: number(trust.mean, 3),
                range: t("trust.range", { low: number(trust.low, 2), high: number(trust.high, 2) }),
              })}{" "}
              {t(passes_paper_rule ? "paper.passes" : "paper.fails")}
            </p>
          )}
        </Awaited>
        {plot && <TrustCurves plot={plot} label={t("paper.curve")} />}
      </section>
      <div class="columns">
        <Priors />
        <Densities version={version} />
      </div>
      <div class="columns">
        <Statistics report={paper.value?.report ?? version.report} />
        <Sampling report={version.report} />
      </div>
    </div>
  );
}
