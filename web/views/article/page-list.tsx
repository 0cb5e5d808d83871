import { useMemo, useState } from "preact/hooks";

import type { FileSession } from "../../state/file-session.ts";
import { href, type Route } from "../../state/route.ts";
import { t } from "../../strings/index.ts";
import { Growing } from "../parts.tsx";

/** The pages of a dump to choose from, longest history first. */
export function PageList({ session, to }: { session: FileSession; to: (title: string) => Route }) {
  const [filter, setFilter] = useState("");
  const all = session.pages.value;
  const sorted = useMemo(
    () => all.toSorted((a, b) => b.revisions - a.revisions || (a.title < b.title ? -1 : 1)),
    [all],
  );
  const wanted = filter.trim().replaceAll("_", " ").toLowerCase();
  const pages = sorted.filter(({ title }) => title.toLowerCase().includes(wanted));
  return (
    <section class="card stack">
      <h2>{t("pages.title", { count: all.length })}</h2>
      <input
        type="search"
        dir="auto"
        aria-label={t("pages.filter")}
        placeholder={t("pages.filter")}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <Growing total={pages.length} step={20}>
        {(count) => (
          <ul class="plain-list">
            {pages.slice(0, count).map(({ title, revisions }) => (
              <li class="row apart">
                <a href={href(to(title))} dir="auto">
                  {title}
                </a>
                <span class="muted">{t("revisions", { count: revisions })}</span>
              </li>
            ))}
          </ul>
        )}
      </Growing>
    </section>
  );
}
