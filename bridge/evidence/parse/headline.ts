import { findUnquoted } from "./cut.ts";
import { unlisted } from "./marks.ts";

/** The contents of each `\boxed{}`, as plain text. */
export function boxedIn(passage: string): string[] {
  const found: string[] = [];
  let from = 0;
  for (const { end: start } of findUnquoted(passage, /\\boxed ?\{/g)) {
    if (start < from) continue;
    let depth = 1;
    for (from = start; from < passage.length && depth > 0; from++) {
      if (passage[from] === "\\") from++;
      else if (passage[from] === "{") depth++;
      else if (passage[from] === "}") depth--;
    }
    if (depth === 0) found.push(withoutTex(passage.slice(start, from - 1)));
  }
  return found.filter(Boolean);
}

function withoutTex(tex: string): string {
  return tex
    .replace(/\\(?:text(?:bf|it|tt)?|math(?:rm|bf))\{([^{}]*)\}/g, "$1")
    .replace(/\\([%$&#_{} ])|\{(,)\}/g, "$1$2")
    .trim();
}

const labelled = (labels: string) =>
  new RegExp(
    String.raw`^(?:\*\*(?:${labels})[:：]\*\*|\*{0,2}(?:${labels})\*{0,2} ?[:：])(.*)`,
    "is",
  );
const answerLine = labelled("(?:final |short )?answer|summary|headline|(?:最终)?答案|回答");
const closingLine = labelled(
  "verdict|overall(?: verdict| result)?|result|conclusion|结论|总体结论|结果",
);

/** What an `answer:` line says, which is "" if it leaves that to the next line. */
export function answerIn(passage: string): string | undefined {
  return plain(answerLine.exec(unlisted(passage))?.[1]);
}

/** A headline in another form than the one asked for. */
export function conclusionIn(passage: string): string | undefined {
  const line = unlisted(passage);
  return plain(
    closingLine.exec(line)?.[1] ?? /^(pass|fail|通过|不通过|未通过)[.。]?$/i.exec(line)?.[1],
  );
}

function plain(text: string | undefined): string | undefined {
  return text?.trim().replace(/^\*\*([^*]+)\*\*([.。]?)$/, "$1$2");
}
