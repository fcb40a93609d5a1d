import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { codes, detailedEngine, rounds, warningOf } from "../../rounds/model.ts";
import { apart, written } from "../../rounds/pictures.ts";
import { framesIn, ledger } from "../video/ledgers.ts";

const picture = (name) =>
  fileURLToPath(new URL(`../../bench/recorded/pictures/${name}`, import.meta.url));
const [dialog, table] = [picture("sync-error.png"), picture("deployments.png")];
const ask = (model, request) =>
  detailedEngine(model).call({ inputs: dialog, objective: "What does it say?", ...request });
const answered = (code) => `The server answered ${code} Service Unavailable.`;

test("a line that both looks add, where no writing is left over, is not confirmed", async () => {
  const engine = detailedEngine(
    () => "text: Invoice 48213\ntext: Due on Friday\ntext: Paid in full",
  );
  const lines = '<text x="30" y="60">Invoice 48213</text><text x="30" y="120">Due on Friday</text>';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="240" font-size="28" font-family="sans-serif">${lines}</svg>`;
  await sharp(Buffer.from(svg)).flatten({ background: "#fff" }).toFile(`${engine.cwd}/bill.png`);
  expect(
    await engine.call({ inputs: "bill.png", objective: "Copy it.", scenario: "ocr" }),
  ).toMatchObject({
    answer_status: "needs_arbitration",
    transcript: "Invoice 48213\nDue on Friday\nPaid in full ⟦?⟧",
  });
});

describe("a quotation", () => {
  const quoting = (code) =>
    rounds(`answer: ${code}\nvisible_fact: the message is "${answered(code)}"`);

  test("that is read locally is supported, and has the place of its text", async () => {
    const result = await ask(quoting(503));
    expect(result).toMatchObject({ answer_status: "confirmed", sends: 2 });
    const [claim] = result.consensus.claims;
    expect(claim.text_check).toEqual({ verdict: "supported" });
    expect(apart(claim.box_px, [215, 142, 545, 155])).toBeLessThanOrEqual(4);
  });

  test("that both looks misread is unresolved, with its answer, and both readings are shown", async () => {
    const result = await ask(quoting(502));
    expect(result).toMatchObject({
      answer_status: "unresolved",
      consensus: { claims: [{ status: "unresolved", text_check: { verdict: "contradicted" } }] },
    });
    expect(warningOf(result, "TEXT_CONTRADICTS")).toMatch(/502.*503/);
    expect(result.final_text).toMatch(/502.*503/);
  });

  test("that is read is not confirmed to be absent", async () => {
    const result = await ask(
      rounds(`answer: no\nvisible_fact: the text "${answered(503)}" is not shown`),
    );
    expect(result).toMatchObject({ answer_status: "unresolved", counts: { confirmed: 0 } });
  });

  test("that one look made is not confirmed by being read", async () => {
    const result = await ask(quoting(503), { rounds: 1 });
    expect(result.consensus.claims).toMatchObject([
      { status: "needs_arbitration", text_check: { verdict: "supported" } },
    ]);
  });

  test("in a frame of a video is checked too", async () => {
    const frames = [{ frame_index: 0, capture_pts_seconds: 0, source: dialog }];
    const model = ({ prompt }) =>
      ledger(framesIn(prompt), () => `TEXT=${answered(502)};TEXT=Could not sync your notes`);
    const result = await ask(model, {
      action: "video",
      inputs: undefined,
      manifest: { frames },
      execute: true,
    });
    expect(result.counts).toMatchObject({ confirmed: 1, unresolved: 1 });
  });
});

describe("a copy", () => {
  const rows = [
    ["Service", "Version", "Region", "Replicas", "Note"],
    ["api", "2.14.0", "eu-west", "6", ""],
    ["worker", "2.13.7", "eu-west", "", "paused"],
    ["search", "1.9.2", "", "3", "reindexing"],
    ["mailer", "0.8.11", "us-east", "1", ""],
  ];
  const markdown = (cells) =>
    cells
      .toSpliced(
        1,
        0,
        cells[0].map(() => "-"),
      )
      .map((row) => `| ${row.join(" | ")} |`)
      .join("\n");
  const extract = (...looks) =>
    ask(rounds(...looks.map(markdown)), {
      inputs: table,
      scenario: "table",
      objective: "Extract the table.",
    });
  const misread = rows.with(4, rows[4].with(1, "0.9.11"));

  test("that local reading bears out takes one send", async () => {
    expect(await extract(rows)).toMatchObject({ rows, answer_status: "confirmed", sends: 1 });
  });

  test("with a misread cell gets a second look, and local reading settles the two", async () => {
    expect(await extract(misread, rows)).toMatchObject({
      rows,
      answer_status: "confirmed",
      sends: 2,
    });
  });

  test("that both looks misread has that cell marked", async () => {
    const result = await extract(misread);
    expect(result.answer_status).toBe("unresolved");
    expect(result.rows).toEqual(rows.with(4, rows[4].with(1, "0.9.11 ⟦or: 0.8.11⟧")));
  });

  test("that stops short is not confirmed, and the rest is given, unless a part was asked for", async () => {
    const transcribe = (objective) =>
      ask(rounds("text: Could not sync your notes"), { scenario: "ocr", objective });
    const result = await transcribe("Transcribe this.");
    expect([result.answer_status, codes(result)]).toEqual(["unresolved", ["LINES_MISSING"]]);
    expect(result.missing_lines.map(({ text }) => text)).toContain(answered(503));
    expect((await transcribe("Transcribe only the heading.")).answer_status).toBe("confirmed");
  });
});

describe("a box on the wrong button", () => {
  const located = async (text) => {
    const { measured, evidence_packet } = await ask(
      rounds(`visible_fact: there is a "${text}" button`),
      { scenario: "replicate" },
    );
    const { elements } = measured[0];
    const label = elements.find(({ named }) => named === "button");
    const { width, height } = evidence_packet.media[0];
    const { box_px } = elements.find(({ id }) => id === label.parent);
    return { label, box_px, coordinates: written(box_px, width, height) };
  };

  test("is moved to where its label is read, and is not supported", async () => {
    const [retry, offline] = [await located("Retry"), await located("Work offline")];
    expect(retry.label).toMatchObject({ text: "Retry", font_px: expect.any(Number) });
    const model = rounds(
      `answer: found\nimage_candidate: the "Work offline" button ${retry.coordinates}`,
    );

    const [claim] = (await ask(model, { objective: "Where is it?" })).consensus.claims;
    expect(claim).toMatchObject({ status: "unresolved", pixel_check: { verdict: "inconclusive" } });
    const result = await ask(model, { action: "ground", objective: "the Work offline button" });
    expect([result.found, codes(result)]).toEqual([true, ["BOX_MOVED"]]);
    expect(apart(result.targets[0].box_px, offline.box_px)).toBeLessThanOrEqual(2);
  });
});
