// Links to other views of the same article.

import { changed, href } from "../../state/route.ts";

export const versionHref = (revision: number) => href(changed({ oldid: String(revision) }));

export function TabLink({ tab, children }: { tab: string; children: string }) {
  return (
    <a href={href(changed({ tab }))} onClick={() => document.getElementById("tabs")?.scrollIntoView()}>
      {children}
    </a>
  );
}
