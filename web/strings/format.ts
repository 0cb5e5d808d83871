// Numbers and dates in the catalogue's language.

import type { Interval } from "#wasm";

import { LANGUAGE, t } from "./index.ts";

const wholePercent = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
const finePercent = new Intl.NumberFormat(LANGUAGE, { style: "percent", minimumFractionDigits: 1 });
const day = new Intl.DateTimeFormat(LANGUAGE, { dateStyle: "medium", timeZone: "UTC" });
const minute = new Intl.DateTimeFormat(LANGUAGE, {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
  timeZone: "UTC",
  timeZoneName: "short",
});

export const number = (value: number, digits = 0) =>
  value.toLocaleString(LANGUAGE, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A chance or an expected share. Rounding never makes it look certain. */
export const chance = (value: number) => wholePercent.format(Math.min(Math.max(value, 0.01), 0.99));

/** A share that was counted. */
export const share = (value: number) => finePercent.format(value);

export const range = ({ low, high }: Interval) => t("trust.range", { low: chance(low), high: chance(high) });

export const date = (timestamp: string) => day.format(new Date(timestamp));

export const dateTime = (timestamp: string | number) => minute.format(new Date(timestamp));

export function bytes(count: number): string {
  const [unit, size] = count < 1e6 ? ["kilobyte", 1e3] : count < 1e9 ? ["megabyte", 1e6] : ["gigabyte", 1e9];
  return (count / size).toLocaleString(LANGUAGE, { style: "unit", unit, maximumSignificantDigits: 3 });
}

export const list = (items: string[]) => new Intl.ListFormat(LANGUAGE, { type: "unit" }).format(items);
