import type { Level, Reason } from "#wasm";

import type { Version } from "../../state/version.ts";
import { chance, date, range } from "../../strings/format.ts";
import { t } from "../../strings/index.ts";
import { headline, reasonText } from "../../strings/wording.ts";
import { Icon, type IconName } from "../icon.tsx";
import { TabLink, versionHref } from "./links-within.tsx";

const LOOKS: Record<Level, [tone: string, icon: IconName]> = {
  risky_edit: ["danger", "warning"],
  too_little_review: ["neutral", "question"],
  unsettled: ["caution", "unsettled"],
  doubtful_passages: ["caution", "passages"],
  settled: ["good", "check"],
};

/** Where the evidence for a reason is. */
const EVIDENCE: Partial<Record<Reason["kind"], "edits" | "text">> = {
  risky_edit: "edits",
  text_cut: "edits",
  unreviewed: "edits",
  edit_war: "edits",
  doubtful_passages: "text",
};

export function Verdict({ version }: { version: Version }) {
  const { verdict, trust, estimated } = version.report;
  const [tone, icon] = LOOKS[verdict.level];
  const better = verdict.better_version === null ? undefined : version.revision(verdict.better_version);
  const reasons = verdict.reasons.filter(({ kind }, at, all) => all[at - 1]?.kind !== kind);
  const tabs = reasons.map(({ kind }) => EVIDENCE[kind]);
  return (
    <section class={`verdict ${tone}`} id="verdict" aria-label={t("verdict.label")}>
      <span class="emblem">
        <Icon name={icon} />
      </span>
      <h2>{headline(version.report)}</h2>
      <ul class="facts">
        {reasons.map((reason, at) => {
          const tab = tabs[at];
          return (
            <li>
              {reasonText(reason, version)}{" "}
              {tab && tabs.indexOf(tab) === at && <TabLink tab={tab}>{t(`verdict.see.${tab}`)}</TabLink>}
            </li>
          );
        })}
        {better && (
          <li>
            <a href={versionHref(better.id)}>{t("verdict.better", { date: date(better.timestamp) })}</a>
          </li>
        )}
      </ul>
      <p class="trust">
        <strong>{chance(trust.mean)}</strong>
        <span class="muted">
          {t(estimated ? "trust.captionEstimated" : "trust.caption")} <span class="unbroken">({range(trust)})</span>
        </span>
      </p>
      <p class="muted caveat">{t("verdict.caveat")}</p>
    </section>
  );
}
