// A quick question from the popup's page, in the production build and real Chromium, against the
// stand-in, whose scripted answers take 5 s. The time runs in the page, from the submit to the
// answer's element. The floor is the model's own time, as the stand-in measured it in the same run.
// The first question, for which the host loads the engine, and the one with ten images are asked
// once; the other is the median of three, by ratio.
// A restart runs from killing the host until the next one listens.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { hostAddress } from "../../../bridge/socket/address.ts";
import { processesOf } from "../../e2e/kill.ts";
import { button, fillDraft, openPopup } from "../../e2e/popup-page.ts";
import { exampleImage, startRig } from "../../e2e/rig.ts";
import { median, time, type Row } from "../row.ts";

const text = [
  "answer: a checkout",
  ...Array.from({ length: 12 }, (_, n) => `visible_fact: row ${n} reads "item ${n}"`),
  "image_candidate: an alert [[281,275,718,370]]",
].join("\n");

const cases = [
  { name: "first question, 1080p", repeats: 1, target: { atMost: 1.06 } },
  { name: "one round, 1080p", target: { atMost: 1.06 } },
  { name: "one round, ten 1080p images", count: 10, repeats: 1 },
];

const submitAndWait = `new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver(() => {
    if (document.querySelector(".answer")) resolve(performance.now() - start);
  }).observe(document.body, { subtree: true, childList: true });
  document.querySelector(".composer").requestSubmit();
})`;

export default async function* (): AsyncGenerator<Row> {
  const rig = await startRig({ scenario: { answer: () => ({ text, ms: 5000 }) } });
  try {
    const image = join(rig.cwd, "screen.png");
    await sharp(exampleImage).resize(1920, 1080).toFile(image);
    const browser = await rig.attach();
    const page = await openPopup(browser);
    for (const { name, repeats = 3, count = 1, target } of cases) {
      const runs = [];
      for (let repeat = 0; repeat < repeats; repeat++) {
        await fillDraft(page, `What is shown? (${name}, ${repeat})`, {
          images: Array(count).fill(image),
        });
        // Typing a question takes a person at least this long.
        await sleep(1000);
        const before = rig.site.received.completions.length;
        const value = await page.evaluate(submitAndWait);
        assert.match(await page.locator(".answer").first().innerText(), /a checkout/);
        assert.equal(rig.site.received.completions.length - before, 1, "sends");
        const { startedAt, endedAt } = rig.site.received.completions.at(-1);
        runs.push({ value, floor: { name: "the model", value: endedAt - startedAt } });
        await button(page, "New question").click();
      }
      runs.sort((a, b) => a.value / a.floor.value - b.value / b.floor.value);
      yield { name, unit: "ms", ...runs[Math.floor(repeats / 2)], target };
    }
    await browser.close();

    const restarts = [];
    for (let repeat = 0; repeat < 5; repeat++) restarts.push(await restartMs(rig));
    yield { name: "host restart, median of five in a row", value: median(restarts), unit: "ms" };
    yield { name: "host restart, slowest of them", value: Math.max(...restarts), unit: "ms" };
  } finally {
    await rig.close();
  }
}

async function restartMs(rig) {
  const reach = async () => {
    const socket = connect(hostAddress(rig.dataDir)).on("error", () => {});
    // The host greets whoever connects.
    return once(socket, "data").then(
      () => socket,
      () => undefined,
    );
  };
  const { pid } = processesOf(rig).find(({ isHost }) => isHost);
  const old = await reach();
  return time(1, async () => {
    process.kill(pid, "SIGKILL");
    await new Promise((resolve) => old.once("close", resolve));
    let next;
    while (!(next = await reach())) await sleep(5);
    next.destroy();
  });
}
