import { clauseOf, type Clause } from "./clauses.ts";
import { isA, isChinese, isNoun, keysOf, token } from "./particles.ts";
import type { Signature } from "./signature.ts";
import type { Token } from "./tokens.ts";
import { converses } from "./vocabulary.ts";

/** A question that a statement answers. Statements clash by answering one question differently. */
export interface Topic {
  question: string;
  answer: string;
  /**
   * one: the question is about one definite thing.
   * some: it may be about another thing each time, as in "a button is red".
   * label: the answers name things, which differ unless one is a misreading of the other.
   * place: the claim's coordinates are the answer.
   */
  about: "one" | "some" | "label" | "place";
  /** Words that narrow the question. Those of one statement must all be in the other. */
  context?: string[];
}

export function topicsOf({ key, clauses, tokens, verdict }: Signature, isPlaced: boolean): Topic[] {
  const topics = [order(tokens), ...substitutions(tokens, clauses)];
  if (isPlaced) topics.push({ question: `where ${key}`, answer: "", about: "place" });
  if (verdict) {
    topics.push({
      question: `verdict ${named(tokens.slice(0, -1))}`,
      answer: verdict,
      about: "one",
    });
  }
  if (verdict === "fail") return [...topics, ...(clauses[1] ? [] : polarity(clauses[0]!, true))];
  for (const clause of clauses) {
    topics.push(...polarity(clause), ...counts(clause));
    if (!clause.source.some(isNegation)) topics.push(...values(clause), ...whereabouts(clause));
  }
  return topics;
}

const isText = (one?: Token) => isA(one, "quote", "code", "name");
const isNegation = (one: Token) => isA(one, "not", "no") || one.attribute === "absence";
const isContent = (one: Token) => !isA(one, "preposition", "owns", "of", "counter", "and");

/** For an answer, where every character counts. */
const written = (tokens: Token[]) =>
  tokens.map((one) => (isText(one) ? one.text : one.key)).join(" ");

/** For a question, where the "Save" button and the save button are one thing. */
const nameOf = (one: Token) => (isA(one, "quote", "name") ? one.text.toLowerCase() : one.key);
const named = (tokens: Token[]) => tokens.map(nameOf).join(" ");

function aboutOf({ thing, where }: Clause): Topic["about"] {
  const isIndefinite =
    [...thing, ...where].some((one) => one.article === "a") ||
    isA(thing[0], "number") ||
    /^(?:some|another|many|several)$/.test(thing[0]?.key ?? "");
  return isIndefinite ? "some" : "one";
}

/** The same words in another order: a relation reversed, or two values swapped. */
function order(tokens: Token[]): Topic {
  // The segmenter cuts a name that it does not know by what stands beside it.
  const partsOf = (one: Token) =>
    isChinese(one) && isA(one, "word", "number") ? Array.from(one.text) : one.key;
  const words = tokens.flatMap(partsOf).toSorted();
  return { question: `order ${words.join(" ")}`, answer: keysOf(tokens), about: "some" };
}

/** Whether the clause holds, asked of the clause without its negations. */
function polarity(clause: Clause, isDenied = false): Topic[] {
  const { source } = clause;
  const negations = source.filter(isNegation).length;
  const readings = negations === 0 ? [clause] : [clauseOf(source.flatMap(affirm))];
  // 没有 is both "did not" and "has no".
  if (source.some((one) => one.kind === "no" && isChinese(one))) {
    readings.push(clauseOf(source.map((one) => (one.kind === "no" ? token("has") : one))));
  }
  return readings.map(({ thing, where, says }) => ({
    question: `whether ${[...thing, ...where, ...says].filter(bearsOnTruth).map(nameOf).join("")}`,
    answer: `${(negations % 2 === 1) === isDenied}`,
    about: says.length > 0 ? aboutOf(clause) : "one",
  }));
}

const affirm = (one: Token) =>
  one.attribute === "absence" ? [token("shown")] : isNegation(one) ? [] : [one];
const bearsOnTruth = (one: Token) => !/^(?:all|any|every|some|did|已|shown)$/.test(one.key);

/** The colour, the state or the value of a thing. */
function values(clause: Clause): Topic[] {
  const { thing, where, says, source } = clause;
  const subject = [...thing, ...where];
  const head = thing.at(-1)?.key;
  const context = subject.filter(isContent).map(nameOf);
  const ask = (attribute: string, answer: string, about = aboutOf(clause)): Topic[] => [
    { question: `${attribute} of ${named(subject)}`, answer, about },
    { question: `${attribute} of some ${head}`, answer, about: "some", context },
  ];
  const whatever: Topic = {
    question: `what ${named(subject)} is`,
    answer: says.map((one) => one.text).join(" "),
    about: "some",
  };

  if (isText(says[0]) || isA(says[0], "number", "symbol")) {
    // 100px wide and 40px tall are two attributes.
    const measure = keysOf(says.filter((one) => isA(one, "word", "unit", "scope")));
    const isNumeric = /^[^\p{L}"]/u.test(says[0]!.key);
    // A quoted number is both an amount and a text, so "1" is a rival of 2 and of "a1".
    const kinds = isNumeric ? ["amount"] : [];
    if (!isNumeric || says[0]!.kind === "quote") kinds.push(says[0]!.kind);
    const holdsMany =
      (thing.length === 1 && isA(thing[0], "part")) ||
      (!isNumeric && source.some((one) => one.kind === "shows")) ||
      (isA(thing.at(-1), "whole") &&
        head !== "title" &&
        source.some((one) => one.kind === "reads"));
    return [
      ...kinds.flatMap((kind) =>
        ask(`${kind} ${measure}`, written(says), holdsMany ? "some" : undefined),
      ),
      ...(says.length <= 3 && !measure.includes(" ")
        ? [{ ...whatever, question: `${whatever.question} ${isNumeric ? "amount" : "text"}` }]
        : []),
      ...(says.length === 1 && says[0]!.kind !== "quote" ? [whatever] : []),
    ];
  }
  if (!says[0]?.attribute) {
    // Unknown words in one place are taken for a clash: pending against shipped.
    const rest = named(says.filter((one) => one.kind !== "word" && !isNoun(one)));
    return says.length > 0
      ? [{ ...whatever, question: `${whatever.question} ${rest}`.trim() }]
      : [];
  }
  const qualifier = named(says.filter((one) => !one.attribute && one.kind !== "and"));
  const attributes = new Set(says.flatMap((one) => one.attribute ?? []));
  const topics = [...attributes].flatMap((attribute) =>
    ask(`${attribute} ${qualifier}`, keysOf(says.filter((one) => one.attribute === attribute))),
  );
  // Of a kind of thing, one is usually selected at a time.
  if (/^(?:selected|active)$/.test(says[0].key) && thing.length > 1) {
    const kind = thing.findLast(isNoun)?.key ?? head;
    topics.push({
      question: `which ${kind} ${named(where)} is selected`,
      answer: named(thing),
      about: "some",
    });
  }
  return topics;
}

/** How many of a thing there are. The number of "the 404 page" or "2024 revenue" is a name. */
function counts(clause: Clause): Topic[] {
  const { thing, where, says } = clause;
  const isAbsent = keysOf(says) === "not shown";
  const at = thing.findIndex((one) => one.kind !== "scope");
  const count = thing[at];
  const isCounted =
    isA(count, "number") &&
    at + 1 < thing.length &&
    !count!.article &&
    /^(?!(?:19|20)\d\d$)\d+$/.test(count!.key);
  if (isAbsent === isCounted) return [];
  const counted = (isAbsent ? thing : thing.slice(at + 1)).filter(isContent);
  const predicate = isAbsent ? "" : named(says);
  const answer = isAbsent ? "0" : count!.key;
  // 一个 often means "a", and "at least 3" may be 5.
  const isLoose =
    (answer === "1" && says.length > 0) || at > 0 || where.some((one) => one.article === "a");
  const context = [...counted, ...where].filter(isContent).map(nameOf);
  return [
    {
      question: `how many ${named([...counted, ...where])} ${predicate}`,
      answer,
      about: isLoose ? "some" : "one",
    },
    {
      question: `how many of some ${counted.at(-1)?.key} ${predicate}`,
      answer,
      about: "some",
      context,
    },
  ];
}

const directed = new Set(converses.values());

/** Where a thing is. */
function whereabouts(clause: Clause): Topic[] {
  const { thing, where, says } = clause;
  const [relation, ...object] = where;
  if (!relation || says.length > 0) return [];
  const [here, there] = [named(thing), named(object)];
  const place = object.find((one) => one.kind === "place")?.key;
  if (relation.key === "beside") return [];
  if (!place || directed.has(relation.key)) {
    const pair = [here, there].toSorted().join(" and ");
    const isDefinite = [...thing, ...object].every((one) => one.article !== "a");
    return [
      { question: `relation of ${pair}`, answer: relation.key, about: "some" },
      directed.has(relation.key)
        ? {
            question: `which of ${pair} is ${relation.key}`,
            answer: here,
            about: isDefinite ? "one" : "some",
          }
        : { question: `what ${here} is ${relation.key}`, answer: there, about: "some" },
    ];
  }
  return [/top|center|bottom/, /left|center|right/].flatMap((axis, index) => {
    const answer = axis.exec(place)?.[0];
    return answer ? [{ question: `axis ${index} of ${here}`, answer, about: "some" as const }] : [];
  });
}

/** Statements that differ only in their values of one kind, whatever their grammar. */
function substitutions(tokens: Token[], clauses: Clause[]): Topic[] {
  // What picks out a subject is no value: "row 1 is red" and "row 2 is red" are about two rows.
  const given = new Set(
    clauses.flatMap(({ thing, where, says }) => {
      if (says.length > 0) return [...thing.slice(isA(thing[0], "number") ? 1 : 0), ...where];
      const places = where.filter((one) => isA(one, "place", "preposition"));
      return where.length > 0
        ? [...thing.filter((one) => !isA(one, "number", "attribute")), ...places]
        : [];
    }),
  );
  const isBareLabel = clauses.every(({ where, says }) => where.length + says.length === 0);
  const slots = tokens.map((one) => {
    if (isText(one) || (isBareLabel && one.kind === "word")) return "label";
    if (given.has(one)) return undefined;
    return isA(one, "number", "ordinal", "place", "preposition", "postposition")
      ? one.kind
      : one.attribute;
  });
  return [...new Set(slots)].flatMap((slot): Topic[] => {
    if (!slot) return [];
    const frame = tokens.flatMap((one, at) =>
      slots[at] !== slot ? one.key : slots[at - 1] === slot ? [] : "_",
    );
    const answer = written(tokens.filter((_, at) => slots[at] === slot));
    return [
      {
        question: `${slot} in ${frame.join(" ")}`,
        answer,
        about: slot === "label" ? "label" : "some",
      },
    ];
  });
}
