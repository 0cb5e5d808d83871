/** Part of the horizontal axis. */
export type Zoom = [from: number, to: number];

/** Moves a range inside the extent. Gives nothing if it covers all of that. */
function confine([from, to]: Zoom, [first, last]: Zoom): Zoom | undefined {
  if (to - from >= last - first) return undefined;
  const shift = Math.max(first - from, 0) + Math.min(last - to, 0);
  return [from + shift, to + shift];
}

/** Narrows a range by a factor, or widens it by one below 1, so that `centre` stays where it is. */
export function zoomBy(factor: number, centre: number, [from, to]: Zoom, extent: Zoom): Zoom | undefined {
  if (factor > 1 && to - from <= 2) return [from, to];
  return confine([centre - (centre - from) / factor, centre + (to - centre) / factor], extent);
}

/** Slides a range until it holds a value. */
export function slideTo(value: number, [from, to]: Zoom, extent: Zoom): Zoom | undefined {
  const half = (to - from) / 2;
  return value >= from && value <= to ? [from, to] : confine([value - half, value + half], extent);
}
