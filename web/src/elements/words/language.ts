import { parentOf } from "../../scene/theme.js";

export type Language = "en" | "ko" | "ja";

/** One set of words in each language. A message with numbers in it is a function. */
export type Messages<Words> = Readonly<Record<Language, Words>>;

/** The English words give the type, so a translation that lacks one does not compile. */
export function messages<Words>(
  en: Words,
  others: Readonly<Record<Exclude<Language, "en">, NoInfer<Words>>>,
): Messages<Words> {
  return { en, ...others };
}

/** From the nearest `lang`. A language that there are no words for gets English. */
export function languageOf(element: Element): Language {
  let outer: Element | undefined = element;
  while (outer && !outer.hasAttribute("lang")) outer = parentOf(outer);
  const code = outer?.getAttribute("lang")?.toLowerCase().split(/[-_]/)[0];
  return code === "ko" || code === "ja" ? code : "en";
}
