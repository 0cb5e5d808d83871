import { offline } from "../io/assets.ts";
import { session } from "../state/app.ts";
import { alerts } from "../state/patrol.ts";
import { href, route } from "../state/route.ts";
import { t } from "../strings/index.ts";
import { About } from "./about.tsx";
import { ArticlePage } from "./article/page.tsx";
import { Home } from "./home.tsx";
import { useKey } from "./hooks.ts";
import { Icon } from "./icon.tsx";
import { DropTarget, OpenFiles } from "./open-files.tsx";
import { Search } from "./search.tsx";
import { Watch } from "./watch.tsx";

export function App() {
  const { view, wiki } = route.value;
  const shown = session.value;
  const key = useKey(shown);
  const page =
    view === "about" ? (
      <About />
    ) : view === "watch" && !offline ? (
      <Watch />
    ) : (
      shown && <ArticlePage key={key} session={shown} />
    );
  const alertCount = alerts.value.reduce((sum, { riskyEdits }) => sum + riskyEdits.length, 0);
  return (
    <>
      <header class="masthead">
        <a class="brand" href={href({ wiki })}>
          <Icon name="logo" />
          revtrust
        </a>
        {page && !offline && <Search namesWiki />}
        <nav aria-label={t("nav.label")}>
          {offline ? (
            <OpenFiles />
          ) : (
            <a href={href({ view: "watch", wiki })} aria-current={view === "watch" && "page"}>
              {t("watch.title")} {alertCount > 0 && <span class="badge danger">{alertCount}</span>}
            </a>
          )}
          <a href={href({ view: "about", wiki })} aria-current={view === "about" && "page"}>
            {t("about.title")}
          </a>
        </nav>
      </header>
      <main>{page ?? <Home />}</main>
      <DropTarget />
    </>
  );
}
