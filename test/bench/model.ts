import { setTimeout as sleep } from "node:timers/promises";
import { startRig } from "../e2e/rig.ts";
import { completion, listen } from "../routes/loopback.ts";

/** The production build with a scripted model behind the stand-in, and behind an API on loopback. */
export async function startModel() {
  const rig = await startRig();
  const apiTurns = [];
  let script;
  const api = await listen(async ({ json }) => {
    const startedAt = performance.now();
    const { text, ms } = script({ prompt: JSON.stringify(json.messages) });
    await sleep(ms);
    apiTurns.push({ startedAt, endedAt: performance.now() });
    return completion(text);
  });
  await rig.site.set({ answer: (request) => script(request) });

  return {
    rig,
    /** Has `answer` reply on this route. The function returned says what that has cost since. */
    play(route: "browser" | "API", answer) {
      script = answer;
      const routes = { understand: [{ model: "seer", base_url: api.origin }] };
      rig.configure(route === "API" ? { routes } : {});
      const turns = () => (route === "API" ? apiTurns : rig.site.received.completions);
      const before = turns().length;
      return () => costOf(turns().slice(before));
    },
    async close() {
      api.close();
      await rig.close();
    },
  };
}

/** Replies that overlap are waited for once. */
function costOf(turns) {
  let [inRow, ms, end] = [0, 0, -Infinity];
  for (const { startedAt, endedAt } of turns.toSorted((a, b) => a.startedAt - b.startedAt)) {
    if (startedAt >= end) inRow++;
    ms += Math.max(0, endedAt - Math.max(startedAt, end));
    end = Math.max(end, endedAt);
  }
  return { sends: turns.length, inRow, ms };
}
