import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Picture, Surface } from "#wasm";

import { prefersDark } from "../hooks.ts";

/** plotters has whole coordinates only, so lines look ragged with fewer pixels than this to a CSS pixel. */
const LEAST_PIXEL_RATIO = 2;

type Draw = (surface: Surface) => Picture;

export function paint(canvas: HTMLCanvasElement, surface: Surface, draw: Draw): void {
  const ratio = Math.max(devicePixelRatio, LEAST_PIXEL_RATIO);
  canvas.width = Math.round(surface.width * ratio);
  canvas.height = Math.round(surface.height * ratio);
  const context = canvas.getContext("2d");
  if (context) context.lineJoin = "round";
  const picture = draw(surface);
  picture.paint(canvas, ratio);
  picture.free();
}

/** A canvas as wide as its container, which is painted whenever its component renders. */
export function useCanvas(height: number, draw: Draw) {
  const ref = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const surface: Surface = { width, height, theme: prefersDark.value ? "dark" : "light" };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (ref.current && width > 0) paint(ref.current, surface, draw);
  });
  return { surface, canvas: <canvas ref={ref} dir="ltr" style={{ height: `${height}px` }} /> };
}

export function Chart({ label, height, draw }: { label: string; height: number; draw: Draw }) {
  return (
    <div role="img" aria-label={label}>
      {useCanvas(height, draw).canvas}
    </div>
  );
}
