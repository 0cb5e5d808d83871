// Works out which page and revision a MediaWiki window shows.

interface Config {
  wgScriptPath: string;
  wgRelevantPageName: string;
  wgRelevantArticleId: number;
  wgRevisionId: number;
  wgCurRevisionId: number;
  wgDiffNewId?: number | null;
}

export interface Viewed {
  api: string;
  title: string;
  /** The revision on show, or the latest. It is 0 where the page does not say. */
  revision: number;
  isOld: boolean;
  /** The rendered article, which history pages and some diffs lack. */
  content: Element | null;
}

/** Nothing, unless this is a wiki and it is showing something about a page that exists. */
export function viewed(): Viewed | undefined {
  const config = (window as { mw?: { config?: { get(): Config } } }).mw?.config?.get();
  if (!config?.wgRelevantArticleId) return undefined;
  const shown = config.wgDiffNewId ?? config.wgRevisionId;
  return {
    api: `${location.origin}${config.wgScriptPath}/api.php`,
    title: config.wgRelevantPageName.replaceAll("_", " "),
    revision: shown || config.wgCurRevisionId,
    isOld: shown !== 0 && shown !== config.wgCurRevisionId,
    // Notices above an old version or a diff are parser output too, but they lie deeper.
    content: shown ? document.querySelector("#mw-content-text > .mw-parser-output") : null,
  };
}
