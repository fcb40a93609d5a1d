// Usage: npm run bench [-- suite ...]
// Each suite has a process of its own, so that one which crashes or hangs does not end the run.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import type { Failure, Row } from "./row.ts";

const folder = new URL("suites/", import.meta.url);
const mostMinutes = 6;
const figure = (value: number) => String(value >= 100 ? Math.round(value) : +value.toPrecision(3));

function line(row: Row | Failure) {
  if ("failure" in row) {
    process.exitCode = 1;
    return `| ${row.name} | **failed**: ${row.failure.replaceAll(/[\s|]+/g, " ").slice(0, 400)} | | | | |`;
  }
  const { name, value, unit, floor, target, peakMb } = row;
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

async function printRows(suite: string) {
  const { default: rows } = await import(new URL(`${suite}.ts`, folder).href);
  for await (const row of rows()) console.log(line(row));
}

async function runApart(suite: string) {
  console.log(`\n### ${suite}\n\n| case | measured | floor | ratio | target | peak MB |`);
  console.log("| --- | --- | --- | --- | --- | --- |");
  const start = performance.now();
  // As the leader of a group, it can be ended together with its servers and browsers.
  const child = fork(import.meta.filename, [suite], { detached: true });
  const stop = () => {
    process.kill(-child.pid!);
    // Playwright keeps a process alive through SIGTERM.
    child.kill("SIGKILL");
  };
  const interrupt = () => {
    stop();
    process.exit(130);
  };
  const timer = setTimeout(stop, mostMinutes * 60_000);
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  const [code, signal] = await once(child, "exit");
  process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  clearTimeout(timer);
  if (signal) console.log(line({ name: "the rest", failure: `ended by ${signal}` }));
  if (code) process.exitCode = 1;
  console.log(`\n${Math.round((performance.now() - start) / 1000)} s`);
}

const wanted = process.argv.slice(2);
if (process.send) {
  await printRows(wanted[0]!).catch((error) =>
    console.log(line({ name: "the rest", failure: String(error) })),
  );
  // A suite that failed may have left a server listening.
  process.exit();
}

const all = readdirSync(folder).map((file) => file.replace(/\.ts$/, ""));
const unknown = wanted.find((suite) => !all.includes(suite));
if (unknown) throw new Error(`There is no suite ${unknown}. The suites are ${all.join(", ")}.`);
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const suite of wanted.length > 0 ? wanted : all) await runApart(suite);
