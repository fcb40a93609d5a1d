import { expect, test } from "vitest";
import { candidatesIn, codes, rounds, statements } from "../rounds/model.ts";
import { draw, findRed, page, pages } from "../rounds/pictures.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const sent = () => rig.site.received.completions;
const play = (model) => rig.site.set({ answer: (request) => model(request, request.index) });
const title = 'answer: Orders\nvisible_fact: the title is "Orders"';

test("agreement takes two sends, and B hears nothing of A's answer", async () => {
  await play(rounds(title, `${title}.`));
  const result = await rig.ask({ rounds: "auto", detail: "full" });
  expect(result).toMatchObject({ answer: "Orders", consensus: { outcome: "agreed" }, sends: 2 });
  const [a, b, ...more] = sent();
  expect(more).toEqual([]);
  expect(b.prompt).toBe(a.prompt);
  expect(b.prompt).not.toContain("Orders");
  expect(b.chatId).not.toBe(a.chatId);
  expect([b.parentId, b.images.length]).toEqual([null, 1]);
});

test("with rounds 2, extra coverage takes a third send, which gets the image and only what is open", async () => {
  await play(
    rounds(`${title}\nvisible_fact: a warning icon is shown`, title, { confirm: ["icon"] }),
  );
  const result = await rig.ask({ rounds: 2, detail: "full" });
  expect(statements(result, "confirmed")).toHaveLength(2);
  expect(result.consensus).toMatchObject({ outcome: "merged", total_rounds: 3 });
  expect(candidatesIn(sent()[2].prompt)).toEqual([["C1", expect.stringContaining("warning icon")]]);
  expect(sent()[2].images).toHaveLength(1);
});

test("a conflict takes a third send, and the command line gives the side that won", async () => {
  const count = (errors) => `answer: ${errors}\nvisible_fact: ${errors} errors are shown`;
  await play(rounds(count(3), count(5), { confirm: ["5"], reject: ["3"] }));
  const { json } = await rig.cli(await page(rig.cwd), "How many errors?");
  expect(json).toMatchObject({ answer: "5", answer_status: "confirmed", sends: 3 });
  expect(json.final_text).toMatch(/Confirmed:\n- 5 errors are shown\nRejected:\n[^]*- 3 errors/);
});

test("a retracted second answer leaves the first, unverified, with the cause", async () => {
  await play(rounds(title, { text: title, retract: "after-finish" }));
  const result = await rig.ask({ rounds: "auto", detail: "full" });
  expect(result).toMatchObject({ answer: "Orders", answer_status: "needs_arbitration" });
  expect(codes(result)).toEqual(["ANSWER_REFUSED"]);
});

test("identical calls share one job, and another process is then served from the cache", async () => {
  let release;
  const hold = new Promise((resolve) => (release = resolve));
  await play(() => ({ text: title, hold }));
  const request = { inputs: [await page(rig.cwd)], objective: "Which page is this?", wait_s: 0 };
  const handles = await Promise.all([rig.call(request), rig.call(request)]);
  expect(handles[1].job_id).toBe(handles[0].job_id);
  release();
  expect((await rig.call({ action: "result", job_id: handles[0].job_id })).answer).toBe("Orders");
  const { json } = await rig.cli("analyze", JSON.stringify(request));
  expect(json).toMatchObject({ answer: "Orders", cached: true, sends: 0 });
  expect(sent()).toHaveLength(2);
});

test("31 images go in two messages, each image once", async () => {
  await play(({ images }) => `answer: ${images.length}\nvisible_fact: the bars are black`);
  const result = await rig.ask({ inputs: await pages(rig.cwd, 31) });
  expect(result.answer).toBe("media_001 to media_016: 16\nmedia_017 to media_031: 15");
  const uploads = sent().flatMap(({ images }) => images.map(({ bytes }) => bytes.toString("hex")));
  expect(new Set(uploads).size).toBe(31);
});

test("a 4K screenshot goes as an overview and tiles, and a tile's box is the original's", async () => {
  const mark = [3400, 1900, 3520, 1950];
  await play(async ({ images }) => {
    const box = await findRed(images.at(-1).bytes);
    return `image_candidate: media_id=media_001_t${images.length - 1}; the red mark ${box}`;
  });
  const result = await rig.ask({
    inputs: [await draw(rig.cwd, "4k.png", 3840, 2160, [...mark, "#f00"])],
    detail: "full",
  });
  expect(sent()).toHaveLength(1);
  expect(result.consensus.claims).toMatchObject([
    { media_id: "media_001", box_px: mark, pixel_check: { verdict: "supported" } },
  ]);
});
