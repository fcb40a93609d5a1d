// One look is a recorded reply, and the other is that reply with one thing changed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readReply } from "../../bridge/evidence/parse/reply.ts";
import { replySets } from "../bench/reply-sets.ts";
import { vote } from "./vote.ts";

const replies = [replySets.tuning, replySets.reference]
  .flatMap((load) => load?.().cases ?? [])
  .filter(({ a }) => a.length < 2000)
  .map(({ a, request }) => ({
    text: a,
    options: { copying: { ocr: "lines", table: "rows" }[request.scenario] },
  }));

const splice = (text, { index, 0: found }, by) =>
  text.slice(0, index) + by + text.slice(index + found.length);
const pick = (list, number) => list[number % list.length];
const swapping =
  (...words) =>
  (text, where, how) => {
    const match = pick([...text.matchAll(new RegExp(words.join("|"), "g"))], where);
    return (
      match &&
      splice(
        text,
        match,
        pick(
          words.filter((word) => word !== match[0]),
          how,
        ),
      )
    );
  };

/** Each gives the changed reply, or nothing if this reply has no such thing. */
const mutations = {
  "a digit": (text, where, how) => {
    const match = pick([...text.matchAll(/(?<!\[\[[\d,[\]]*|media_\d*|第\d*|row \d*)\d/g)], where);
    return match && splice(text, match, String((Number(match[0]) + 1 + (how % 9)) % 10));
  },
  "a character": (text, where, how) => {
    const match = pick([...text.matchAll(/(?<=^(?:\w+: |\| ).*)[^\s\d"]/gm)], where);
    const by = pick(
      ["", "s", "x", "-", "!", ";", "不", match[0].repeat(2), match[0].toUpperCase()],
      how,
    );
    return splice(text, match, by);
  },
  "a colour": swapping("blue", "green", "red", "white", "蓝色", "绿色"),
  "a tick": swapping(
    "✓",
    "✗",
    "true",
    "false",
    "unchecked",
    " checked",
    "not ticked",
    "pass",
    "fail",
  ),
  "a place": (text, where, how) => {
    const match = pick([...text.matchAll(/\d+(?=[\d,[\]]*\]\])/g)], where);
    return match && splice(text, match, String((Number(match[0]) + 60 + (how % 800)) % 1000));
  },
  "the order of two values": (text, where) => {
    const match = pick(
      [
        ...text.matchAll(
          /("[^"\n]+")([^"\n]+)("[^"\n]+")|(?<=\| )([^|\n]+)( \| )([^|\n]+)(?= \|)/g,
        ),
      ],
      where,
    );
    return match && splice(text, match, match.slice(1).filter(Boolean).reverse().join(""));
  },
  "the order of two copied lines": (text, where) => {
    const match = pick([...text.matchAll(/^((?:text:|\| \w).*\n)((?:text:|\| \w).*\n)/gm)], where);
    return match && splice(text, match, match[2] + match[1]);
  },
};

const saying = ({ statement, mediaId, boxes, points }) =>
  JSON.stringify([statement, mediaId, boxes, points]);
/** Without what the safe rules let differ: an opening "the", "a" before a colour, 的, a closing full stop, and the case of a verdict or a hex value. */
const essence = (claim) =>
  saying({
    ...claim,
    statement: claim.statement
      .replace(/(?<= is )a? (?=\w+ \w+$)/, "")
      .replace(/^the |的|[.。]$/gi, "")
      .replace(/^(?:yes|no|pass|fail)$|(?<==> )\w+$|^#\w+$/i, (word) => word.toLowerCase()),
  });

test.each(Object.keys(mutations))("a change of %s is never confirmed", (kind) => {
  let tried = 0;
  const property = fc.property(
    fc.constantFrom(...replies),
    fc.nat(),
    fc.nat(),
    fc.boolean(),
    ({ text, options }, where, how, isFirst) => {
      const changed = mutations[kind](text, where, how);
      if (!changed || changed === text) return;
      tried++;
      const [before, after] = [text, changed].map((one) => {
        const { answer, claims } = readReply(one, options);
        return [...(answer ? [answer] : []), ...claims];
      });
      const known = new Set(before.map(essence));
      const isMoved = kind.endsWith("copied lines");
      const wrong = after.filter((claim, at) =>
        isMoved ? saying(claim) !== saying(before[at]) : !known.has(essence(claim)),
      );
      const { answers, claims } = vote(...(isFirst ? [changed, text] : [text, changed]), options);
      const confirmed = [...answers, ...claims]
        .filter(({ status }) => status === "confirmed")
        .map(({ claim }) => saying(claim));
      // The same line may stand elsewhere too, unchanged, as the rules on a receipt do.
      const times = (sayings, claim) => sayings.filter((one) => one === saying(claim)).length;
      const kept = after.filter((claim) => !wrong.includes(claim)).map(saying);
      for (const claim of wrong)
        expect(times(confirmed, claim), changed).toBeLessThanOrEqual(times(kept, claim));
    },
  );
  fc.assert(property, { seed: 14, numRuns: Number(process.env.RUNS ?? 500) });
  expect(tried).toBeGreaterThan(10);
});
