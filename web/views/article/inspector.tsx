// The answer to "Can I cite this?" for one word or passage.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Passage } from "#wasm";

import type { Span } from "../../reading/sheet.ts";
import type { Session } from "../../state/session.ts";
import type { Version } from "../../state/version.ts";
import { WikiSession } from "../../state/wiki-session.ts";
import { chance, list } from "../../strings/format.ts";
import { rich, t } from "../../strings/index.ts";
import { doubts } from "../../strings/wording.ts";
import { useAsync } from "../hooks.ts";
import { Awaited, IconButton, Problem, WikiLink } from "../parts.tsx";
import { Byline } from "./edit.tsx";
import { Excerpt } from "./excerpt.tsx";

const MOST_WRITERS = 4;

function Facts({ version, passage }: { version: Version; passage: Passage }) {
  const { shares, weakest, reviews, disputes } = passage;
  const doubtful = version.report.verdict.passages.find(({ start, end }) => start < passage.end && passage.start < end);
  const weak = weakest.map(({ text, trust }) => t("cite.word", { word: text, trust: chance(trust) }));
  return (
    <>
      <Excerpt text={passage.text} around={passage.around} />
      <p>
        <strong>{t("passage.lasting", { trust: chance(passage.trust) })}</strong>
      </p>
      {doubtful && <p class="notice caution">{doubts(doubtful) || t("text.key.doubtful")}</p>}
      <ul class="facts">
        {shares.slice(0, MOST_WRITERS).map(({ origin, words, or_earlier }) => (
          <li>
            {rich(or_earlier ? "cite.writtenEarlier" : "cite.written", {
              count: words,
              byline: <Byline version={version} revision={origin} />,
            })}
          </li>
        ))}
        {shares.length > MOST_WRITERS && <li>{t("cite.moreWriters", { count: shares.length - MOST_WRITERS })}</li>}
        <li>{reviews === 0 ? t("cite.unreviewed") : t("cite.reviews", { count: reviews })}</li>
        <li>{disputes === 0 ? t("cite.undisputed") : t("cite.disputes", { count: disputes })}</li>
        <li>{t(passage.has_reference ? "cite.reference" : "cite.noReference")}</li>
        {weak.length > 0 && <li>{t("cite.weakest", { words: list(weak) })}</li>}
      </ul>
      <WikiLink wiki={version.report.wiki} to={{ kind: "version", revision: version.last.id }}>
        {t("cite.permanentLink")}
      </WikiLink>
    </>
  );
}

interface Props {
  session: Session;
  version: Version;
  span: Span;
  /** Whether the page may scroll to bring the answer into view. */
  mayScroll: boolean;
  onClose: () => void;
  /** Controls for narrow screens, where the list of passages is out of sight. */
  children: ComponentChildren;
}

export function Inspector(props: Props) {
  const { session, version, span } = props;
  const found = useAsync(
    async () => ({ version, span, passage: await version.ask((article) => article.passage(span.start, span.end)) }),
    [version, span],
  );

  // The texts between two that were fetched may hold the real edit. Hidden ones can keep it unknown, so look once.
  const searched = useRef<Span>(undefined);
  const passage = found.value?.span === span ? found.value.passage : undefined;
  const isVague = passage?.shares.length === 1 && passage.shares[0]?.or_earlier === true;
  const search = useAsync(async () => {
    if (!isVague || searched.current === span || !(session instanceof WikiSession)) return;
    searched.current = span;
    if (version === session.whole.value) await session.findOrigin(passage.start);
  }, [span, isVague]);

  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (props.mayScroll && found.value?.span === span) card.current?.scrollIntoView({ block: "nearest" });
  }, [found.value?.span]);

  return (
    <section ref={card} class="card stack tight inspector" aria-label={t("cite.title")} aria-live="polite">
      <div class="row apart">
        <h2>{t("cite.title")}</h2>
        <div class="row">
          {props.children}
          <IconButton icon="close" label={t("close")} onClick={props.onClose} />
        </div>
      </div>
      <Awaited outcome={found}>
        {({ version, passage }) => (passage ? <Facts version={version} passage={passage} /> : <p>{t("cite.none")}</p>)}
      </Awaited>
      {isVague && search.isPending && <p class="muted">{t("cite.searching")}</p>}
      <Problem error={search.error} />
    </section>
  );
}
