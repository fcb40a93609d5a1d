// What a checked answer costs and yields on real replies. Each request goes through the engine with
// default settings, its two recorded replies played in turn. They are model-written, by a general
// vision model and not DeepSeek's, and in each pair the two mean the same. No third reply was
// recorded, so a third look counts as a send and decides nothing. The vote was tuned on the tuning
// set and on the reference set, whose replies are to an earlier prompt.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { readReply } from "../../../bridge/evidence/parse/reply.ts";
import { vote } from "../../evidence/vote.ts";
import { replySets } from "../reply-sets.ts";
import type { Row } from "../row.ts";

// The build defines these, and here the engine runs from source.
Object.assign(globalThis, { BUILD_ID: "bench", VERSION: "bench" });
const { call } = await import("../../../bridge/engine/engine.ts");

export async function replay({ request, a, b }, cwd: string) {
  const dataDir = mkdtempSync(join(tmpdir(), "ds-vision-"));
  const replies = [a, b, ""];
  const route = {
    name: "browser",
    limits: { images: 30, promptLength: 40_000, concurrency: 1 },
    async ask({ onSend, prompt }) {
      onSend();
      const chat = {
        id: null,
        last_message_id: 2,
        first_prompt: prompt,
        image_count: 1,
        last_answer: "",
      };
      return {
        text: replies.shift(),
        route: "browser",
        conversation: { kind: "browser", chat },
        warnings: [],
      };
    },
  };
  const caller = { cwd, dataDir, signal: new AbortController().signal, whole: true };
  try {
    const concise = await call(request, caller, () => route);
    if (concise.error) throw new Error(JSON.stringify(concise.error));
    const full = await call({ action: "result", job_id: concise.run_id, detail: "full" }, caller);
    return { concise, full };
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

const bytes = (text: string) => Buffer.byteLength(text);

async function figuresOf(one, folder: string) {
  const { concise, full } = await replay(one, folder);
  const copying = { ocr: "lines", table: "rows" }[one.request.scenario];
  const { objective } = one.request;
  return {
    sends: concise.sends,
    unresolved: Number(concise.answer_status === "unresolved"),
    confirmedAnswers: Number(concise.answer_status === "confirmed"),
    resultBytes: bytes(JSON.stringify(concise)),
    lookBytes: (bytes(one.a) + bytes(one.b)) / 2,
    listed: full.consensus.claims.length,
    longer: Math.max(...[one.a, one.b].map((text) => readReply(text, { copying }).claims.length)),
    paired: vote(one.a, one.b, { copying, objective, third: "" }).confirmed.length,
    contradicted: full.consensus.claims.filter((claim) =>
      JSON.stringify(claim).includes('"contradicted"'),
    ).length,
  };
}

export default async function* (): AsyncGenerator<Row> {
  for (const [name, load] of Object.entries(replySets)) {
    const { folder, cases } = load();
    const all = [];
    for (const one of cases) all.push(await figuresOf(one, folder));
    const sum = (key) => all.reduce((total, figures) => total + figures[key], 0);
    const row = (what, value, unit, target?) => ({
      name: `${name} set of ${all.length}: ${what}`,
      value,
      unit,
      target,
    });
    yield row("sends a question", sum("sends") / all.length, "", { atMost: 2.15 });
    yield row("answers confirmed", sum("confirmedAnswers"), "");
    yield row("answers unresolved", sum("unresolved"), "", {
      atMost: +(all.length / 15).toFixed(1),
    });
    yield row("result bytes against one look's", sum("resultBytes") / sum("lookBytes"), "times", {
      atMost: 2.5,
    });
    yield row("claims listed against the longer look's", sum("listed") / sum("longer"), "times", {
      atMost: 1.2,
    });
    yield row(
      "the longer look's claims that two looks alone confirm",
      (100 * sum("paired")) / sum("longer"),
      "%",
      {
        atLeast: name === "reference" ? 60 : 80,
      },
    );
    yield row("claims that the image contradicts", sum("contradicted"), "");
  }
}
