export type Language = "zh" | "en";

/** One text in both languages. */
export type Bilingual = Record<Language, string>;

/** A question's own words: the "Verify" button asks for no check, nor "保存" for Chinese. */
export function unquoted(objective: string): string {
  const own = objective.replace(/"[^"]*"|“[^“”]*”|「[^「」]*」|`[^`]*`/g, " ");
  return /\p{L}/u.test(own) ? own : objective;
}

const englishGrammar =
  /\b(?:the|an?|is|are|do|does|of|in|on|to|this|that|what|which|where|how|why|who)\b/gi;
const chineseGrammar = /[的是在了吗呢哪这那请把有几和与]|什么|多少|怎么|一下/g;

/** The language of the prompt. A question's grammar tells it, since its nouns may be borrowed. */
export function languageOf(objective: string): Language {
  const own = unquoted(objective);
  if (/[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(own)) return "en";
  const count = (pattern: RegExp) => own.match(pattern)?.length ?? 0;
  const [english, chinese] = [count(englishGrammar), count(chineseGrammar)];
  if (english + chinese > 0) return chinese >= english ? "zh" : "en";
  const characters = count(/\p{sc=Han}/gu);
  return characters > 0 && characters >= count(/[a-z][\w.-]*/gi) ? "zh" : "en";
}
