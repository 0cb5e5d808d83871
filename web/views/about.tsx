import { useState } from "preact/hooks";

import { offline } from "../io/assets.ts";
import * as cache from "../io/cache.ts";
import { bytes } from "../strings/format.ts";
import { t } from "../strings/index.ts";
import { useAsync, useTitle } from "./hooks.ts";

const TOPICS = ["trust", "limits", "risk", "privacy", "sources"] as const;

function Storage() {
  const [cleared, setCleared] = useState(0);
  const { value: usage, isPending } = useAsync(cache.usage, [cleared]);
  if (!usage) return <p>{t(isPending ? "loading" : "storage.none")}</p>;
  return (
    <p class="row">
      <span role="status">{t("storage.usage", { count: usage.count, size: bytes(usage.bytes) })}</span>
      <button disabled={usage.count === 0} onClick={() => void cache.clear().then(() => setCleared(cleared + 1))}>
        {t("storage.clear")}
      </button>
    </p>
  );
}

export function About() {
  useTitle(t("about.title"));
  return (
    <div class="prose stack wide">
      <h1>{t("about.heading")}</h1>
      {TOPICS.map((topic) => (
        <section class="stack">
          <h2>{t(`about.${topic}.title`)}</h2>
          <p>{t(`about.${topic}.text`)}</p>
        </section>
      ))}
      {!offline && (
        <section class="stack">
          <h2>{t("storage.title")}</h2>
          <p>{t("storage.text")}</p>
          <Storage />
        </section>
      )}
    </div>
  );
}
