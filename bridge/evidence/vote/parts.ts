// The shorter statements that a claim says in full. Only what adds a fact is ever left out: a
// word that may limit the rest, such as "old" in "the old price", never is.
import type { Claim } from "../claim.ts";
import { parseStatement, statementOf, type Statement } from "../parse/statement.ts";
import { nouns } from "../parse/vocabulary.ts";
import { color } from "./sameness.ts";

/** Where a further fact begins. */
const additions = [
  /,? and no |, (?:with|including|reading|labelled|marked|written|shown as) /g,
  /(?:,? and|[,;]) (?=(?:the|its|there)\b.{0,60}? (?:is|are|reads) )/g,
  new RegExp(`(?<=${color}) with |(?<=${color}), (?=about #)`, "g"),
  /(?<=\d ?px|shown|visible), (?=the |")/g,
  /[，；](?=[^，；]{1,20}[是为有])|(?<=的)，/g,
];

/** What only describes a thing that its label names, and a colour's name beside its value. */
const description = new RegExp(
  [
    `(?<=^(?:[Tt]he )?)(?:${color}|[左右][上下]角|[顶底]部)[ 的]?(?=["“])`,
    `^(?:${nouns.join("|")}|列表项|条目)(?=["“]░+["”]是)`,
    `(?<= is )${color}, (?=about #)`,
  ].join("|"),
);

export function partsOf(claim: Claim): Statement[] {
  const whole = statementOf(claim);
  const { text, plain, verdict, isHedged, isLimited } = whole;
  if (isHedged || isLimited || verdict === "fail" || claim.meaning || text.length > 1000) return [];
  const found = description.exec(plain);
  const bare = found && text.slice(0, found.index) + text.slice(found.index + found[0].length);
  const forms = bare ? [whole, parseStatement(bare)] : [whole];
  const parts = [
    ...(bare ? [bare] : []),
    ...forms.flatMap((form) => [...heads(form), ...comparisons(form)]),
  ];
  // "There is no button with a border" does not say that there is no button.
  return parts
    .map((part) => parseStatement(verdict ? `${part} => ${verdict}` : part))
    .filter(({ isNegated }) => !isNegated);
}

function heads({ text, plain, link }: Statement): string[] {
  if (!link) return [];
  return additions
    .flatMap((addition) => [...plain.matchAll(addition)])
    .filter(
      ({ 0: joint, index }) =>
        index > link.end && !parseStatement(text.slice(index + joint.length)).isNegated,
    )
    .map(({ index }) => text.slice(0, index));
}

/** 是更粗、略向左移的 says each of its changes, and so does "became larger and darker". */
function comparisons({ text, link, isNegated }: Statement): string[] {
  if (!link || isNegated) return [];
  const [lead, said] = [text.slice(0, link.end), text.slice(link.end)];
  const isChinese = said.endsWith("的");
  const each = isChinese ? said.slice(0, -1).split(/[、且]/) : said.trim().split(/,? and |, /);
  const isChange = (part: string) =>
    isChinese
      ? /^\p{sc=Han}*[更略移]\p{sc=Han}*$/u.test(part)
      : link.verb === "became" && /^[a-z]+er$/.test(part);
  if (each.length < 2 || !each.every(isChange)) return [];
  return each.map((part) => (isChinese ? `${lead}${part}的` : `${lead} ${part}`));
}
