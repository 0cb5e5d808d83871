// Every word of the interface comes from the catalogue. `{name}` is a placeholder, and an entry with plural forms is
// chosen by the `count` parameter.

import type { ComponentChild } from "preact";

import catalogue from "./en.json";

export const LANGUAGE = "en-GB";

type Key = keyof typeof catalogue;
type Entry = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

const plurals = new Intl.PluralRules(LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE);

/** A string whose placeholders may hold elements, such as links. */
export function rich<Value extends ComponentChild>(key: Key, values: Record<string, Value> = {}): (Value | string)[] {
  const entry: Entry = catalogue[key];
  const template = typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return template.split(/\{(\w+)\}/).map((part, at) => {
    const value = at % 2 === 0 ? part : (values[part] ?? "");
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

export function t(key: Key, values?: Record<string, string | number>): string {
  return rich(key, values).join("");
}
