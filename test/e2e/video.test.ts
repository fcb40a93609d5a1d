import { join } from "node:path";
import { expect, test } from "vitest";
import { ffmpeg, numberedClip } from "../actions/video/clips.ts";
import { framesIn, ledger } from "../actions/video/ledgers.ts";
import { counter, screen } from "../actions/video/screen.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const sent = () => rig.site.received.completions;
const reply = ({ prompt }) =>
  `\`\`\`\n${ledger(framesIn(prompt), (index) => `TEXT=Remove \\(${index}\\) *a* \\\\;OBJECT=table`)}\n\`\`\``;

test("the command line reads a screen recording, and uploads only the frames that differ", async () => {
  const pages = await Promise.all([8, 8, 9, 9, 9].map((digit) => screen(640, 360, counter(digit))));
  const input = "-f rawvideo -pix_fmt rgb24 -s 640x360 -r 1 -i - -vf format=yuv420p,fps=20 -crf 18";
  ffmpeg([...input.split(" "), join(rig.cwd, "screen.mp4")], Buffer.concat(pages));
  // The first ledger lacks its last line, and is corrected in the same chat.
  await rig.site.set({
    answer: (request) =>
      reply(request).replace(request.index === 0 ? "refine_interval=none" : "", ""),
  });

  const { code, json } = await rig.cli("screen.mp4", "What does the counter say?");
  expect(code).toBe(0);
  expect(json).toMatchObject({ status: "completed", sends: 3, counts: { confirmed: 4 } });
  expect(json.same_frames.map((frame) => frame.frame_index)).toEqual([99]);
  expect(json.batches[0].result.final_text).toContain(
    "frame 40, 2 s\n- confirmed: TEXT=Remove \\(40\\) *a* \\\\; OBJECT=table",
  );
  const [a, correction, b] = sent();
  expect(sent().map(({ images }) => images.length)).toEqual([2, 0, 2]);
  expect([correction.chatId === a.chatId, b.chatId === a.chatId]).toEqual([true, false]);
});

test("fifty frames go through MCP with progress, a job handle and pages, within the site's limits", async () => {
  numberedClip(join(rig.cwd, "long.mp4"), 245);
  let release;
  const hold = new Promise((resolve) => (release = resolve));
  await rig.site.set({ answer: (request) => ({ text: reply(request), hold }) });

  const request = {
    action: "video",
    input: "long.mp4",
    objective: "List the frames",
    sampling: "0.2s",
  };
  const handle = await rig.call({ ...request, execute: true, wait_s: 0 });
  expect(handle.status).toBe("running");
  const phases = [];
  const onprogress = ({ message }) => (
    phases.push(message),
    message.includes("round A") && release()
  );
  const pages = [await rig.call({ action: "result", job_id: handle.job_id }, { onprogress })];
  while (pages.at(-1).next_cursor)
    pages.push(await rig.call({ action: "result", cursor: pages.at(-1).next_cursor }));

  expect(phases).toContainEqual(expect.stringContaining("batch 2 of 2"));
  expect(pages[0]).toMatchObject({
    status: "completed",
    sends: 4,
    counts: { confirmed: 100 },
    warnings: [],
  });
  for (const page of pages)
    expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThanOrEqual(8000);
  const texts = pages
    .flatMap((page) => page.batches ?? [])
    .map((batch) => batch.result?.final_text);
  expect(new Set(texts.join("").match(/frame \d+,/g)).size).toBe(50);
  expect(sent().map(({ images }) => images.length)).toEqual([25, 25, 25, 25]);
  for (const { prompt } of sent()) expect(prompt.length).toBeLessThan(40_000);
});
