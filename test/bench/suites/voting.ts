// Reads two replies and votes on them, as the engine does: candidates, then the tally with a third
// look's reply. Every repeat gets fresh statements of four kinds. Times are the median CPU time of
// seven repeats, after two that compile the code. The first vote of a process is measured on its
// own, on a reply of usual length.
import { confirmAll, vote } from "../../evidence/vote.ts";
import { replySets } from "../reply-sets.ts";
import { median, type Row } from "../row.ts";
import { replay } from "./replies.ts";

const box = (n: number, shift = 0) => {
  const [x, y] = [(n % 24) * 40 + shift, (Math.floor(n / 24) % 24) * 40];
  return `[[${x},${y},${x + 30},${y + 30}]]`;
};
const fact = (statement: string) => `visible_fact: ${statement}`;

/** For a number, a line and another wording of it. */
const wordings: Record<string, ((n: number) => string[])[]> = {
  "English claims": [
    (n) => [`row ${n} reads "Invoice ${n}"`, `row ${n} says “Invoice ${n}”.`].map(fact),
    (n) => [`the "Plan ${n}" button is grey`, `The button "Plan ${n}" is grey`].map(fact),
    (n) => [`folder ${n} has 3 files`, `there are three files in folder ${n}`].map(fact),
    (n) => [`icon ${n} ${box(n)}`, `icon ${n} at ${box(n, 2)}`].map(fact),
  ],
  "Chinese claims": [
    (n) => [`第${n}行是“发票${n}”`, `第 ${n} 行为“发票${n}”。`].map(fact),
    (n) => [`“套餐${n}”按钮是灰色的`, `按钮“套餐${n}”为灰色`].map(fact),
    (n) => [`文件夹${n}有3个文件`, `文件夹${n}中有三个文件`].map(fact),
    (n) => [`用户头像${n}在名称左侧`, `名称位于用户头像${n}的右边`].map(fact),
  ],
  "claims of one label and nearly one box": [
    (n) =>
      [0, 1].map((side) => fact(`icon [[${n % 13},${(n % 11) + side},${300 + (n % 17)},300]]`)),
  ],
  "transcribed lines": [(n) => [`text: Invoice ${n}`, `text: Invoice ${n % 20 ? n : n + 0.5}`]],
};

function repliesOf(kind: string, count: number, repeat: number, agree: boolean) {
  return [0, 1].map((side) =>
    Array.from({ length: count }, (_, line) => {
      const n = 100_000 + (repeat * 2 + (agree ? 0 : side)) * count + line;
      return wordings[kind][line % wordings[kind].length](n)[side];
    }).join("\n"),
  );
}

function timeOfVote(kind: string, count: number, repeat: number, agree: boolean) {
  const [a, b] = repliesOf(kind, count, repeat, agree);
  const copying = kind === "transcribed lines" ? "lines" : undefined;
  const start = process.cpuUsage();
  const { claims } = vote(a, b, { copying, judge: confirmAll, isThorough: true });
  const { user, system } = process.cpuUsage(start);
  if (claims.length === 0) throw new Error("nothing is listed");
  return (user + system) / 1000;
}

function measure(kind: string, count: number, agree: boolean) {
  const times = Array.from({ length: 9 }, (_, repeat) => timeOfVote(kind, count, repeat, agree));
  return median(times.slice(2));
}

/** A whole call, with its checks, result and record. */
async function timeOfCall(count: number, folder: string) {
  const times = [];
  for (let repeat = 0; repeat < 5; repeat++) {
    const [a, b] = repliesOf("Chinese claims", count, repeat, true);
    const start = process.cpuUsage();
    await replay({ request: { inputs: ["shapes.png"], objective: "有什么？" }, a, b }, folder);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return median(times.slice(2));
}

export default async function* (): AsyncGenerator<Row> {
  const first = timeOfVote("English claims", 20, 0, true);
  yield { name: "first vote of a process, 20 claims a look", value: first, unit: "ms" };
  const { folder } = replySets.tuning();
  yield {
    name: "a whole call, 2,000 claims a look",
    value: await timeOfCall(2000, folder),
    unit: "ms",
    floor: { name: "200", value: await timeOfCall(200, folder) },
    target: { atMost: 10 },
  };
  for (const kind of Object.keys(wordings)) {
    for (const agree of [true, false]) {
      yield {
        name: `read and vote, 2,000 ${kind} a look, ${agree ? "reworded" : "all different"}`,
        value: measure(kind, 2000, agree),
        unit: "ms",
        floor: { name: "200", value: measure(kind, 200, agree) },
      };
    }
  }
}
