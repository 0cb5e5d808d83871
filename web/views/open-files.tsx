// The two ways to open export files.

import { useLayoutEffect, useState } from "preact/hooks";

import { openFiles } from "../state/app.ts";
import { t } from "../strings/index.ts";
import { Icon } from "./icon.tsx";
import { FileButton } from "./parts.tsx";

export function OpenFiles() {
  return (
    <FileButton many onFiles={openFiles}>
      <Icon name="file" />
      {t("files.open")}
    </FileButton>
  );
}

/** Takes files dropped anywhere on the page. */
export function DropTarget() {
  const [isOver, setOver] = useState(false);
  // A plain effect runs after the first paint, and a file dropped in between would replace the page.
  useLayoutEffect(() => {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    window.addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setOver(true);
    });
    window.addEventListener("dragleave", (event) => event.relatedTarget ?? setOver(false));
    window.addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setOver(false);
      openFiles([...(event.dataTransfer?.files ?? [])]);
    });
  }, []);
  return isOver ? <div class="drop-target">{t("files.drop")}</div> : null;
}
