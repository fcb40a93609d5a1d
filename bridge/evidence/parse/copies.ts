import { isUncertain, plainClaim, type Claim } from "../claim.ts";

/** What a reply copies out of the image: lines of text, or the rows of a table. */
export type Copying = "lines" | "rows";

export const copyPrefix = /^(?:- )?text[:：] ?/i;

/** How a model marks a gap when it does not use the prompt's word. */
const gap =
  /[[(（][^\])）]{0,20}(?:illegible|unreadable|omitted|truncated|无法(?:辨认|识别)|看不清|省略)[^\])）]{0,20}[\])）]/i;

/** It has no number, since looks number the same lines differently. */
export function copied(cells: string[], copying: Copying): Claim {
  const quoted = cells.map((cell) => `"${cell}"`).join(", ");
  const statement = `${copying === "lines" ? "a line" : "a row"} reads ${quoted}`;
  const state = cells.some((cell) => isUncertain(cell) || gap.test(cell))
    ? "unknown"
    : "visible_fact";
  return { ...plainClaim(statement, state), copy: cells };
}

const lead =
  /^(?:(?:an? |the )?(?:line|row|header(?: row)?)(?: (\d+))? (?:reads|is|says):? |第 ?(\d+) ?行 ?[是为][:：]? ?|表头[是为][:：]? ?)(?=["“])/i;

/** The line or row that a claim such as `line 3 reads "Total"` copies, and the number that it gave. */
export function copyIn(claim: Claim, copying: Copying): { claim: Claim; number?: number } {
  const [found, english, chinese] = lead.exec(claim.statement) ?? [];
  const [, text] = /^["“]([^]*)["”][.。]?$/.exec(claim.statement.slice(found?.length)) ?? [];
  if (!found || text === undefined) return { claim };
  const copy = copied(
    copying === "rows" ? text.split(/["”](?:, ?|[，、] ?)["“]/) : [text],
    copying,
  );
  const state = copy.state === "unknown" ? copy.state : claim.state;
  const number = Number(english ?? chinese ?? 0);
  return { claim: { ...claim, statement: copy.statement, copy: copy.copy, state }, number };
}

/** Turns such claims into copies. Numbers give each image's order, and are then forgotten. */
export function withCopies(claims: Claim[], copying: Copying): Claim[] {
  const read = claims.map((claim) => copyIn(claim, copying));
  const numbered = new Map<string | undefined, typeof read>();
  for (const one of read.filter(({ number }) => number)) {
    const list = numbered.get(one.claim.mediaId) ?? [];
    numbered.set(one.claim.mediaId, list);
    list.push(one);
  }
  for (const [mediaId, list] of numbered) {
    // Numbers that recur belong to several tables or blocks, which are in order as written.
    if (new Set(list.map(({ number }) => number)).size < list.length) numbered.delete(mediaId);
    else list.sort((a, b) => b.number! - a.number!);
  }
  return read.map((one) => ((one.number && numbered.get(one.claim.mediaId)?.pop()) || one).claim);
}
