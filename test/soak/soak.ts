import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import sharp from "sharp";
import { manualActions } from "../../shared/errors.ts";
import { kills, processesOf, residentMb } from "../e2e/kill.ts";
import { freezeNewestTab, startUser } from "./user.ts";

/** What the site does with a job's first message. A `hint` says that nothing was generated. */
const scripts = {
  cut: { cutBytes: 5 },
  resumed: { drop: "resume", resumeAfterMs: 20 },
  resumedLate: { drop: "code-22", resumeAfterMs: 20 },
  dropped: { drop: "resume-refused", resumeAfterMs: 20 },
  silent: { silence: "halfway" },
  retracted: { retract: "after-finish" },
  incomplete: { incomplete: "halfway" },
  failed: { incomplete: "error" },
  busy: { hint: "generation_timeout" },
  limited: { hint: "rate_limit_reached" },
  quota: { hint: "usage_quota_exceeded" },
  muted: { error: "muted" },
  signedOut: { error: "invalid-token" },
  checked: { error: "human-check" },
  audited: { error: "audit" },
};
export const faults = [...Object.keys(scripts), ...Object.keys(kills), "frozen", "napping"];
/** How long the work tab stays frozen: past the worker's patience, or within it. */
const freezesMs = { frozen: 6000, napping: 400 };
const mayRepeat = ["busy", "limited"];
const clientCount = 5;
const hangMs = 120_000;

/** A seeded plan, with a fault for one job in four. Kills end early, to leave a steady stretch. */
export function planJobs(count, seed) {
  const rolls = fc.sample(fc.noBias(fc.tuple(fc.nat(3), fc.nat(250))), { seed, numRuns: count });
  // Going round the list from its end brings the kills into a short run too.
  let next = 0;
  return rolls.map(([roll, delayMs], index) => {
    const fault = roll === 0 ? faults.at(-1 - (next++ % faults.length)) : "none";
    return { index, delayMs, fault: fault in kills && index > 300 ? "none" : fault };
  });
}

/** The answer names the job and the width of its image, so that no mix-up can pass. */
const answerFor = (index, width) => `job ${index} has an image ${width} wide ${"…".repeat(40)} end`;

/**
 * Runs the jobs from five clients, and throws at the first wrong answer, second send or hang. With
 * `userSeed`, a user works in the window meanwhile.
 */
export async function soak(rig, jobs, userSeed?) {
  rig.configure({ timeouts: { retry_s: 0.2, idle_s: 4 } });
  const sends = new Map();
  const tally = {};
  const memory = [];
  let recovery = Promise.resolve();
  const recover = (step) => (recovery = recovery.then(step));

  const user = userSeed === undefined ? undefined : startUser(rig, userSeed, recover);

  function inject({ fault, delayMs }) {
    if (fault in freezesMs) {
      void recover(() => sleep(delayMs).then(() => freezeNewestTab(rig, freezesMs[fault])));
      return { ms: 150 };
    }
    if (!(fault in kills)) return scripts[fault];
    // The delay lands the kill anywhere in this turn or in the next.
    void recover(async () => {
      await sleep(delayMs);
      await user?.check();
      await kills[fault](rig);
      if (fault === "browser") await rig.openBrowser();
      while (!(await rig.call({ action: "health" })).checks.some(({ name }) => name === "page"))
        await sleep(200);
    });
    return { ms: 150 };
  }
  await rig.site.set({
    answer({ prompt, images }) {
      if (!prompt.includes("job-")) return "Not a job";
      const index = Number(/job-(\d+)/.exec(prompt)[1]);
      sends.set(index, (sends.get(index) ?? 0) + 1);
      const script = sends.get(index) === 1 && inject(jobs[index]);
      return { text: answerFor(index, images[0]?.width), thinking: "thought", ms: 20, ...script };
    },
  });

  async function runJob({ call }, { index, fault }) {
    const create = { width: 100 + index, height: 100, channels: 3, background: "teal" };
    // A picture of one colour is answered with no send.
    const mark = { input: { create: { ...create, width: 40, height: 40, background: "white" } } };
    const png = await sharp({ create }).composite([mark]).png().toBuffer();
    const inputs = `data:image/png;base64,${png.toString("base64")}`;
    const result = await call(
      rig.question({ inputs, objective: `job-${index}`, wait_s: hangMs / 1000 }),
      { timeout: hangMs },
    );
    const { error } = result;
    if (error)
      assert.ok(
        error.code in manualActions && error.code !== "DS_VISION_ERROR",
        JSON.stringify(error),
      );
    else assert.equal(result.final_text, answerFor(index, create.width), `job ${index} (${fault})`);
    if (["ACCOUNT_MUTED", "QUOTA_EXHAUSTED"].includes(error?.code))
      void recover(() => rig.cli("resume"));
    // The person's part: they solve the check.
    if (error?.code === "HUMAN_CHECK_REQUIRED") {
      void recover(() => rig.site.act({ type: "humanCheck", visible: false }).catch(() => {}));
    }
    const outcome = error?.code ?? "answered";
    tally[outcome] = (tally[outcome] ?? 0) + 1;
  }

  const clients = await Promise.all(Array.from({ length: clientCount }, () => rig.newClient()));
  const waiting = [...jobs];
  await Promise.all(
    clients.map(async (client) => {
      for (let job; (job = waiting.shift()); await recovery) {
        await runJob(client, job);
        if (job.index % 50 !== 49) continue;
        const processes = processesOf(rig);
        const total = (isHost) =>
          Math.round(
            processes.filter((each) => each.isHost === isHost).reduce((sum, { mb }) => sum + mb, 0),
          );
        memory.push({
          job: job.index + 1,
          server: residentMb(clients[0].pid),
          host: total(true),
          browser: total(false),
        });
      }
    }),
  );
  const acts = await user?.stop();
  await recovery;
  for (const [index, count] of sends) {
    assert.ok(
      count <= (mayRepeat.includes(jobs[index].fault) ? 2 : 1),
      `job ${index} was sent ${count} times`,
    );
  }
  // Failing every job would break none of the rules above.
  assert.ok(tally.answered >= jobs.length / 4, JSON.stringify(tally));
  const injected = new Set([...sends.keys()].map((index) => jobs[index].fault));
  return { tally, memory, acts, injected: faults.filter((fault) => injected.has(fault)) };
}
