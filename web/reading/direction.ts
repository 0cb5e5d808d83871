const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;

/** The direction of some wikitext. `dir="auto"` goes by the first letter, which is often Latin markup. */
export function direction(wikitext: string): "rtl" | "ltr" {
  const sample = wikitext.slice(0, 20_000);
  const count = (letters: RegExp) => sample.match(letters)?.length ?? 0;
  return count(RIGHT_TO_LEFT) > count(/\p{L}/gu) / 4 ? "rtl" : "ltr";
}
