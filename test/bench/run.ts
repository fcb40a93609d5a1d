// Usage: npm run bench [-- suite ...]
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import type { Row } from "./row.ts";

const folder = new URL("suites/", import.meta.url);
const wanted = process.argv.slice(2);
const suites = readdirSync(folder)
  .map((file) => file.replace(/\.ts$/, ""))
  .filter((suite) => wanted.length === 0 || wanted.includes(suite));
const figure = (value: number) => String(value >= 100 ? Math.round(value) : +value.toPrecision(3));

function line({ name, value, unit, floor, target, peakMb }: Row) {
  const judged = floor ? value / floor.value : value;
  const met = !target || ("atMost" in target ? judged <= target.atMost : judged >= target.atLeast);
  if (!met) process.exitCode = 1;
  const bound = target && ("atMost" in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`);
  const cells = [
    name,
    `${figure(value)} ${unit}`,
    floor && `${figure(floor.value)} ${unit} (${floor.name})`,
    floor && judged.toFixed(3),
    bound && `${bound}${met ? "" : " **missed**"}`,
    peakMb && Math.round(peakMb),
  ];
  return `| ${cells.map((cell) => cell ?? "").join(" | ")} |`;
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const suite of suites) {
  console.log(`\n### ${suite}\n\n| case | measured | floor | ratio | target | peak MB |`);
  console.log("| --- | --- | --- | --- | --- | --- |");
  const { default: rows } = await import(new URL(`${suite}.ts`, folder).href);
  for await (const row of rows()) console.log(line(row));
}
