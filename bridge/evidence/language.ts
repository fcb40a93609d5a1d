export type Language = "zh" | "en";

/** One text in both languages. */
export type Bilingual = Record<Language, string>;

/** The language that a question is asked in. Text that it only quotes does not count. */
export function languageOf(objective: string): Language {
  const unquoted = objective.replace(/"[^"]*"|“[^“”]*”|「[^「」]*」|`[^`]*`/g, " ");
  const own = /\p{L}/u.test(unquoted) ? unquoted : objective;
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(own)) return "en";
  const characters = own.match(/\p{sc=Han}/gu)?.length ?? 0;
  const words = own.match(/[a-z][\w.-]*/gi)?.length ?? 0;
  return characters > 0 && characters >= words ? "zh" : "en";
}
