import { inDispute, type Party } from "./disputes.ts";
import { isA } from "./meaning/particles.ts";
import type { Token } from "./meaning/tokens.ts";

/**
 * Whether two different headlines can be one answer in two wordings. They answer one question, so
 * they are rivals unless one only adds to the other, or they are sentences that share most words
 * and every number, quotation, attribute and negation.
 */
export function canBothHold(a: Party, b: Party): boolean {
  if (inDispute([a, b]).size > 0) return false;
  const [shorter, longer] = wordsOf(a).length <= wordsOf(b).length ? [a, b] : [b, a];
  const [fewer, more] = [wordsOf(shorter), wordsOf(longer)];
  const [dropped, added] = [missing(fewer, more), missing(more, fewer)];

  // "no" and "No, there is no error"
  const isExplained =
    longer.claim.statement.toLowerCase().split(/[,，;；.。:：]/)[0] ===
    shorter.claim.statement.toLowerCase().replace(/[.。]$/, "");
  const slots = new Set(fewer.flatMap((one) => slotOf(one) ?? []));
  const isAltered = (one: Token) =>
    slots.has(slotOf(one) ?? "") || (!isExplained && isA(one, "not", "no", "scope"));
  if (added.some(isAltered) || dropped.some((one) => !isA(one, "word", "part", "whole")))
    return false;
  if (dropped.length === 0) return fewer.length > 0;
  const isSubstitution = added.length <= dropped.length;
  return !isSubstitution && dropped.length * 2 < fewer.length;
}

const wordsOf = ({ signature }: Party) =>
  signature.tokens.filter(
    (one) =>
      !isA(one, "is", "has", "and", "of", "owns", "counter", "shown") &&
      !/^(?:in|on|at)$/.test(one.key),
  );

const slotOf = (one: Token) =>
  one.attribute ?? (isA(one, "number", "place", "quote") ? one.kind : undefined);

function missing(words: Token[], from: Token[]): Token[] {
  const identity = (one: Token) => (isA(one, "quote", "code") ? one.text : one.key);
  const present = new Set(from.map(identity));
  return words.filter((one) => !present.has(identity(one)));
}
