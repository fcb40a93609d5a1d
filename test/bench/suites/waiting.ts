// What a user waits and pays for: the held-out requests, with default settings, through a real MCP
// client and the production build, in the browser on the stand-in and on an API route on loopback.
// The recorded replies, which are not DeepSeek's, are played in turn. No third was recorded, so a
// third look costs its send and decides nothing. Replies in a row and sends are counted by the
// server that answers; replies that overlap count as one. Only totals are printed.
import assert from "node:assert/strict";
import { join } from "node:path";
import { startModel } from "../model.ts";
import { replySets } from "../reply-sets.ts";
import type { Row } from "../row.ts";

/** Only overlap is measured, and the browser takes one turn at a time. */
const replyMs = { browser: 0, API: 250 };

export default async function* (): AsyncGenerator<Row> {
  const { folder, cases } = replySets["held-out"]();
  const model = await startModel();
  try {
    for (const route of ["browser", "API"] as const) {
      const server = await model.rig.newClient();
      const all = [];
      for (const { request, a, b } of cases) {
        const replies = [a, b];
        const text = () => replies.shift() ?? "answer: I cannot tell.";
        const cost = model.play(route, () => ({ text: text(), ms: replyMs[route] }));
        const inputs = request.inputs.map((name) => join(folder, name));
        const called = await server.callTool({ ...request, inputs, session: "new" });
        const { error, sends, answer_status } = called.structuredContent;
        assert.ok(answer_status, error?.code);
        assert.equal(sends, cost().sends, "sends");
        const bytes = Buffer.byteLength(called.content[0].text);
        all.push({ ...cost(), bytes, confirmed: answer_status === "confirmed" ? 100 : 0 });
      }
      const mean = (key, what, unit = "") => ({
        name: `${route}, mean of ${all.length} questions: ${what}`,
        value: all.reduce((sum, figures) => sum + figures[key], 0) / all.length,
        unit,
      });
      yield mean("inRow", "model replies in a row");
      yield { ...mean("sends", "sends"), target: { atMost: 2.15 } };
      yield mean("bytes", "result", "bytes");
      yield mean("confirmed", "answers confirmed", "%");
    }
  } finally {
    await model.close();
  }
}
