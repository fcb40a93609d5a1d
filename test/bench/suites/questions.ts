// Questions through the production build, to a scripted model that takes 5 s an answer: in real
// Chromium on the stand-in, or on an API route on loopback. The floor is the model's own time, from
// each request to the end of its reply, as its server measured it in the same run. Every question
// has pictures of its own. A figure is one run, or the median of three by ratio, as its name says.
// The MCP server has already answered one question. Peak memory leaves out the browser.
// MODEL_MS sets the time of an answer, and CASES is a pattern for the names of the cases to run.
import assert from "node:assert/strict";
import { callersOf, middleRun } from "../callers.ts";
import { startInputs } from "../inputs.ts";
import { startModel } from "../model.ts";
import { questionCases } from "../question-cases.ts";
import { attempt, time } from "../row.ts";

const modelMs = Number(process.env.MODEL_MS ?? 5000);
const chosen = new RegExp(process.env.CASES ?? "");

export default async function* () {
  const model = await startModel();
  const files = await startInputs(model.rig.cwd);
  try {
    const server = await model.rig.newClient();
    const callers = await callersOf(server, model.rig.env);

    async function ask(caller, { make, route = "browser", sends = 1 }, ms = modelMs) {
      const { request, reply, holds } = await make(files);
      const cost = model.play(route, (turn) => ({ text: reply(turn), ms }));
      const {
        result,
        ms: value,
        peakMb,
      } = await caller.call({ objective: "What is shown?", rounds: 1, ...request });
      const said = JSON.stringify(result);
      assert.deepEqual([result.sends, cost().sends], [sends, sends], `Other sends: ${said}`);
      const full = await server.call({ action: "result", job_id: result.run_id, detail: "full" });
      assert.ok(holds(full, result), said);
      return { value, peakMb, floor: caller.floor({ name: "the model", value: cost().ms }) };
    }

    await ask(callers[0], questionCases[0], 0);
    yield attempt("20 questions queued at once, with instant answers", () => queue(model, server));
    for (const one of questionCases.filter(({ name }) => chosen.test(name))) {
      for (const [index, caller] of callers.entries()) {
        const count = one.runs[index];
        if (count === 0) continue;
        const name = `${one.name}, ${caller.name}${count > 1 ? `, median of ${count}` : ""}`;
        yield attempt(name, async () => {
          const runs = [];
          while (runs.length < count) runs.push(await ask(caller, one));
          return { ...middleRun(runs), target: one.atMost && { atMost: one.atMost } };
        });
      }
    }
  } finally {
    await Promise.all([files.close(), model.close()]);
  }
}

async function queue({ rig, play }, server) {
  async function askAll(count) {
    const cost = play("browser", () => "answer: a checkout");
    const ask = (_, n) =>
      server.call(rig.question({ objective: `Question ${n}`, wait_s: 300 }), { timeout: 310_000 });
    const ms = await time(1, () => Promise.all(Array.from({ length: count }, ask)));
    assert.equal(cost().sends, count);
    return ms;
  }
  const floor = { name: "4 questions", value: await askAll(4) };
  return { value: await askAll(20), unit: "ms", floor, target: { atMost: 5.5 } };
}
