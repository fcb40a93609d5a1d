// Reads two answers and votes on them, as the engine does: candidates, then the tally with a third
// round's reply. Every repeat gets fresh statements of four kinds, so nothing is remembered. Times
// are the median wall time of seven repeats, after two that compile the code. The first vote of a
// process is measured on its own, on an answer of usual length.
import { readAnswer } from "../../../bridge/evidence/parse/answer.ts";
import { openCandidates, tally } from "../../../bridge/evidence/vote/voting.ts";
import { median, type Row } from "../row.ts";

const box = (n: number, shift = 0) => {
  const [x, y] = [(n % 24) * 40 + shift, (Math.floor(n / 24) % 24) * 40];
  return `[[${x},${y},${x + 30},${y + 30}]]`;
};

/** For a number, a statement and another wording of it. */
const wordings: Record<string, ((n: number) => string[])[]> = {
  English: [
    (n) => [`row ${n} reads "Invoice ${n}"`, `Row ${n} says “Invoice ${n}”.`],
    (n) => [`the "Plan ${n}" button is grey`, `the button "Plan ${n}" is gray`],
    (n) => [`folder ${n} has 3 files`, `there are three files in folder ${n}`],
    (n) => [`icon ${n} ${box(n)}`, `Icon ${n} at ${box(n, 2)}`],
  ],
  Chinese: [
    (n) => [`第${n}行是“发票${n}”`, `第 ${n} 行为“发票${n}”。`],
    (n) => [`“套餐${n}”按钮是灰色的`, `按钮“套餐${n}”为灰色`],
    (n) => [`文件夹${n}有3个文件`, `文件夹${n}中有三个文件`],
    (n) => [`用户头像${n}在名称左侧`, `名称位于用户头像${n}的右边`],
  ],
};

function answers(language: string, count: number, repeat: number, agree: boolean) {
  return [0, 1].map((side) =>
    Array.from({ length: count }, (_, line) => {
      const n = 3000 + (repeat * 2 + (agree ? 0 : side)) * count + line;
      return `visible_fact: ${wordings[language][line % 4](n)[side]}`;
    }).join("\n"),
  );
}

function timeOfVote(texts: string[], expectedOpen: number) {
  const start = performance.now();
  const [a, b] = texts.map((text, at) => ({ roundId: "AB"[at], ...readAnswer(text) }));
  const open = openCandidates(a, b);
  const text = open.map(({ id }) => `${id}: confirmed`).join("\n");
  tally({ rounds: [a, b], third: text ? { roundId: "C", text } : undefined, language: "en" });
  const elapsed = performance.now() - start;
  if (open.length !== expectedOpen) throw new Error(`${open.length} open, not ${expectedOpen}`);
  return elapsed;
}

function measure(language: string, count: number, agree: boolean) {
  const times = Array.from({ length: 9 }, (_, repeat) =>
    timeOfVote(answers(language, count, repeat, agree), agree ? 0 : count * 2),
  );
  return median(times.slice(2));
}

export default async function* (): AsyncGenerator<Row> {
  const first = timeOfVote(answers("English", 20, 0, true), 0);
  yield { name: "first vote of a process, 20 claims a round", value: first, unit: "ms" };
  for (const language of Object.keys(wordings)) {
    for (const agree of [true, false]) {
      yield {
        name: `read and vote, 500 ${language} claims a round, ${agree ? "reworded" : "all open"}`,
        value: measure(language, 500, agree),
        unit: "ms",
        target: { atMost: 100 },
      };
    }
  }
  yield {
    name: "read and vote, 5,000 English claims a round, reworded",
    value: measure("English", 5000, true),
    unit: "ms",
    floor: { name: "ten votes on 500", value: 10 * measure("English", 500, true) },
    target: { atMost: 1.5 },
  };
}
