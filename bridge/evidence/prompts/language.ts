export type Language = "zh" | "en";

/** One text in both languages. */
export type Bilingual = Record<Language, string>;

/** A question's own words: the "Verify" button asks for no check, nor "保存" for Chinese. */
export function unquoted(objective: string): string {
  const own = objective.replace(/"[^"]*"|“[^“”]*”|「[^「」]*」|`[^`]*`/g, " ");
  return /\p{L}/u.test(own) ? own : objective;
}

export function languageOf(objective: string): Language {
  const own = unquoted(objective);
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(own)) return "en";
  const characters = own.match(/\p{sc=Han}/gu)?.length ?? 0;
  const words = own.match(/[a-z][\w.-]*/gi)?.length ?? 0;
  return characters > 0 && characters >= words ? "zh" : "en";
}
