const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

const PATHS = {
  check: `${RING}M8 12.5l2.7 2.7L16 9.5`,
  warning: "M12 4 2.5 20h19zM12 10v4.5M12 17.3v.2",
  question: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.6 2.3c-.7.4-1.1.9-1.1 1.7M12 16.8v.2`,
  unsettled: "M4 8h15l-4-4M20 16H5l4 4",
  passages: "M4 6h16M4 11h16M4 17q2-3 4 0t4 0 4 0 4 0",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l5 5",
  star: "m12 3.5 2.6 5.5 5.9.8-4.3 4.1 1.1 5.9-5.3-2.9-5.3 2.9 1.1-5.9L3.5 9.8 9.4 9z",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 20h14",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  close: "M6 6l12 12M18 6 6 18",
  previous: "m14 6-6 6 6 6",
  next: "m10 6 6 6-6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  logo: "M3 19c4 0 3-8 7-8 1.5 0 1.5 5 3 5s1.5-11 8-11",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
