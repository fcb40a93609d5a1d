// The shorter statements that a claim says in full. Only a fact about something else is ever left
// out: what may limit or amend the rest, such as "old" in "the old price", never is.
import { isPlaced, type Claim } from "../claim.ts";
import { parseStatement, statementOf, type Statement } from "../parse/statement.ts";
import { nouns } from "../parse/vocabulary.ts";
import { color } from "./sameness.ts";

const noun = `(?:${[...nouns, "footer", "header", "background", "border", "背景", "边框"].join("|")})`;
const quotation = '["“]░*["”]';

/** Each is a whole ending that adds a fact. */
const additions = [
  // A second thing, and one word for it.
  `(?:,? and|[,;]) the (?:${quotation} )?${noun} (?:is|reads) (?:${color}|${quotation})`,
  `[，；](?:${quotation})?${noun}是(?:${color}的?|${quotation})`,
  `(?<=${color}) with (?:an? )?(?:${color}|dark) ${noun}`,
  `,? and no (?:[a-z]+ )?${noun}`,
  `(?<=${color}), about #[\\da-f]{6}`,
  // What an estimate of size takes in.
  `(?<=about [\\d ×]+px), (?:including|the) [a-z ]+`,
  // The words of something that was named without them.
  `(?<=^[^"“]+), (?:(?:reading|written|shown as) )?${quotation}(?: and ${quotation})*(?<!, ${quotation}(?<!(?:shown|visible), ${quotation}))`,
].map((addition) => new RegExp(`${addition}[.。]?$`));

/** What only describes a thing that its label names, and a colour's name beside its value. */
const description = new RegExp(
  `(?<=^(?:[Tt]he )?)(?:${color}|[左右][上下]角|[顶底]部)[ 的]?(?=["“])|(?<= is )${color}, (?=about #)`,
);
/** Where a box says which thing is meant, so is its noun. */
const kind = new RegExp(`^(?:${noun}|列表项|条目)(?=${quotation}是)`);

/** A heading or a button with these words on it is a text with these words. */
const labelled = new RegExp(`(?<=^(?:there is an? |有)${quotation} ?)(?!icon|logo|图标)${noun}$`);

export function partsOf(claim: Claim): Statement[] {
  const whole = statementOf(claim);
  const { text, plain, verdict, isHedged, isLimited } = whole;
  if (isHedged || isLimited || verdict === "fail" || claim.meaning || text.length > 1000) return [];
  const found = description.exec(plain) ?? (isPlaced(claim) ? kind.exec(plain) : null);
  const bare = found && text.slice(0, found.index) + text.slice(found.index + found[0].length);
  const forms = bare ? [whole, parseStatement(bare)] : [whole];
  const named = labelled.exec(plain);
  const parts = [
    ...(bare ? [bare] : []),
    ...(named ? [text.slice(0, named.index) + (text.startsWith("有") ? "文字" : "text")] : []),
    ...forms.flatMap((form) => [...heads(form), ...comparisons(form)]),
  ];
  // "There is no button with a border" does not say that there is no button.
  return parts
    .map((part) => parseStatement(verdict ? `${part} => ${verdict}` : part))
    .filter(({ isNegated }) => !isNegated);
}

function heads({ text, plain, link, subject }: Statement): string[] {
  return additions.flatMap((addition) => {
    const at = addition.exec(plain)?.index ?? -1;
    const isSameThing = subject.some(({ key }) => plain.slice(at).includes(key));
    return link && at > link.end && !isSameThing ? text.slice(0, at) : [];
  });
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
