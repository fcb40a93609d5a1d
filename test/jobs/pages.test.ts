import fc from "fast-check";
import { expect, test } from "vitest";
import { byteSize, paginate } from "../../bridge/jobs/pages.ts";

/** Puts pages together as the docs tell a caller to. */
function join(whole, part) {
  if (whole === undefined) return part;
  if (typeof whole === "string") return whole + part;
  if (!Array.isArray(whole)) {
    const { continued: _, ...fields } = part;
    return {
      ...whole,
      ...Object.fromEntries(
        Object.entries(fields).map(([key, value]) => [key, join(whole[key], value)]),
      ),
    };
  }
  const [first, ...rest] = part;
  return first?.continued
    ? [...whole.slice(0, -1), join(whole.at(-1), first), ...rest]
    : [...whole, ...part];
}

const text = (repeats) =>
  fc
    .tuple(fc.string({ unit: "binary", maxLength: 8 }), fc.nat(repeats))
    .map(([unit, count]) => unit.repeat(count));
const claims = fc.array(
  fc.record({ statement: fc.oneof(text(20), text(900)), box: fc.array(fc.nat(999)) }),
  { maxLength: 12 },
);
const result = fc.record(
  {
    final_text: text(2000),
    batches: fc.array(fc.record({ batch_index: fc.nat(), result: fc.record({ claims }) }), {
      maxLength: 4,
    }),
    consensus: fc.record({ claims, counts: fc.constant({ confirmed: 3 }) }),
    evidence_packet: fc.record({
      warnings: fc.array(fc.record({ message: text(5) }), { maxLength: 5 }),
    }),
    answer: text(20),
    status: fc.constant("completed"),
  },
  { noNullPrototype: true },
);

test("every page fits, the first holds what matters, and together they are the result", () => {
  fc.assert(
    fc.property(result, (whole) => {
      const pages = paginate(whole);
      for (const page of pages)
        expect(byteSize(page)).toBeLessThanOrEqual(pages.length > 1 ? 7800 : 8000);
      const { status, answer, evidence_packet } = whole;
      expect(pages[0]).toMatchObject({
        status,
        answer,
        evidence_packet,
        consensus: { counts: { confirmed: 3 } },
      });
      expect(pages.reduce(join)).toEqual(whole);
      expect(JSON.stringify(pages)).not.toMatch(/(?<!\\)\\ud[89ab]/);
    }),
    { seed: 20270102, numRuns: 150 },
  );
});

test("an answer longer than a page begins on the first, after the warnings", () => {
  const pages = paginate({
    answer: "长".repeat(9000),
    evidence_packet: { warnings: [{ code: "W" }] },
    status: "completed",
  });
  expect(pages[0]).toMatchObject({
    status: "completed",
    answer: expect.stringContaining("长"),
    evidence_packet: { warnings: [{}] },
  });
});
