import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { configured, serve } from "../../routes/configured.ts";
import { failure } from "../../routes/loopback.ts";

const tool = { tool: "ds_vision_image" };
const request = { prompt: "A field" };
const create = { width: 30, height: 20, channels: 3, background: "green" } as const;
const png = await sharp({ create }).png().toBuffer();
const delivered = { data: [{ b64_json: png.toString("base64") }] };
const patience = { timeout: 20_000 };

/** A provider with a second one behind it. */
async function shop(reply, settings = {}) {
  const [first, backup] = [await serve(reply), await serve(() => delivered)];
  const routes = [first.entry, backup.entry];
  const user = configured({ routes: { generate: routes, edit: routes }, ...settings });
  const orders = () => [first.requests.length, backup.requests.length];
  const order = (fields = {}, caller = {}) =>
    user.call({ ...request, ...fields }, { ...tool, ...caller });
  return { ...user, first, orders, order };
}

/** A provider that answers when it is told to. */
async function slowShop() {
  let answer;
  const reply = new Promise((resolve) => (answer = resolve));
  const slow = await shop(() => reply);
  return { ...slow, answer, ordered: () => expect.poll(slow.orders, patience).toEqual([1, 0]) };
}

test("a link that fails once is fetched again, and SiliconFlow's reply is understood", async () => {
  const answers = [
    [503, "Busy"],
    [200, png.subarray(0, -30)],
    [200, png],
  ];
  const store = await serve(() => answers.shift());
  const { order, orders } = await shop(() => ({ images: [{ url: store.origin }], seed: 1 }));
  expect(readFileSync((await order()).path)).toEqual(png);
  expect(orders()).toEqual([1, 0]);
});

test("a link that keeps failing is in the error, and no second picture is bought", async () => {
  const link = `${(await serve(() => [503, "Busy"])).origin}/a.png?signature=1`;
  const { order, orders } = await shop(() => ({ data: [{ url: link }] }));
  expect((await order()).error).toMatchObject({ code: "PICTURE_NOT_RETRIEVED", link });
  expect(orders()).toEqual([1, 0]);
});

test.each([
  [
    "breaks off",
    (_, response) => void response.writeHead(200).write('{"da', () => response.destroy()),
  ],
  ["is in another format", () => ({ result: { picture: "?" } })],
])("a reply that %s buys no second picture", async (_, reply) => {
  const { order, orders } = await shop(reply);
  expect((await order()).error.code).toBe("PICTURE_NOT_RETRIEVED");
  expect(orders()).toEqual([1, 0]);
});

test("an order that is not answered in time may still be charged, so no second is placed", async () => {
  const { order, orders } = await shop(() => undefined, { timeouts: { turn_s: 0.5 } });
  expect((await order()).error.code).toBe("RESPONSE_FINAL_TEXT_TIMEOUT");
  expect(orders()[1]).toBe(0);
});

test("identical calls in flight share an order, and a later one is a new picture", async () => {
  const { order, orders, answer, ordered, call } = await slowShop();
  const [first, second] = [await order({ wait_s: 0 }), await order({ wait_s: 0 })];
  await ordered();
  answer(delivered);
  const { path } = await call({ action: "result", job_id: second.job_id });
  expect([first.job_id, orders()]).toEqual([second.job_id, [1, 0]]);
  expect((await order()).path).not.toBe(path);
  expect(orders()).toEqual([2, 0]);
});

test("an order outlives its caller: it is saved, and the same call takes it over", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { order, orders, answer, ordered, cwd } = await slowShop();
  const caller = new AbortController();
  const cancelled = order({ out: "field.png" }, { signal: caller.signal });
  await ordered();
  caller.abort();
  expect((await cancelled).error.code).toBe("JOB_CANCELLED");
  answer(delivered);
  await expect.poll(() => readdirSync(cwd), patience).toContain("field.png");
  expect(readFileSync((await order()).path)).toEqual(png);
  expect(orders()).toEqual([1, 0]);
});

test("nothing more is ordered for a caller who has gone", async () => {
  const { order, orders, answer, ordered, call } = await slowShop();
  const { job_id } = await order({ wait_s: 0 });
  await ordered();
  await call({ action: "result", operation: "cancel", job_id });
  answer(failure(500, "Down"));
  expect((await call({ action: "result", job_id })).error.code).toBe("JOB_CANCELLED");
  expect(orders()).toEqual([1, 0]);
});

test("a place that cannot take the picture is found before anything is ordered", async () => {
  const { order, orders, cwd, dataDir } = await shop(() => delivered);
  writeFileSync(join(cwd, "mine.jpg"), "mine");
  writeFileSync(join(dataDir, "files"), "not a folder");
  for (const out of ["mine.jpg", "mine.jpg/a.png", "a.txt", undefined]) {
    expect((await order({ out })).error.code).toBe("OUTPUT_NOT_WRITTEN");
  }
  expect(orders()).toEqual([0, 0]);
  expect(await order({ out: "mine.jpg", overwrite: true })).toMatchObject({ format: "jpeg" });
});

test("a file that appears at out meanwhile stays, and the picture goes to the data folder", async () => {
  const { order, answer, ordered, cwd, dataDir } = await slowShop();
  const waiting = order({ out: "a.png" });
  await ordered();
  writeFileSync(join(cwd, "a.png"), "mine");
  answer(delivered);
  const { path, warnings } = await waiting;
  expect([path.startsWith(dataDir), warnings[0].code]).toEqual([true, "OUTPUT_NOT_WRITTEN"]);
  expect(readFileSync(join(cwd, "a.png"), "utf8")).toBe("mine");
});

test("errors advise no setting that these routes ignore", async () => {
  for (const status of [402, 429, 500]) {
    const { entry } = await serve(() => failure(status, "No"));
    const { error } = await configured({ routes: { generate: [entry] } }).call(request, tool);
    expect(error.manual_action).not.toMatch(/fallbacks|concurrency/);
  }
});

test.each(["jpeg", "png"] as const)(
  "a %s photo is sent as a JPEG within the budget, with a small mask of its size",
  async (format) => {
    const raw = { width: 1200, height: 900, channels: 3 } as const;
    const photo = () => sharp(randomBytes(1200 * 900 * 3), { raw });
    const server = await serve(() => delivered, { max_megabytes: 1 });
    const { call, cwd } = configured({ routes: { edit: [server.entry] } });
    await photo().toFormat(format).toFile(join(cwd, "in"));
    await photo().ensureAlpha(0.5).png().toFile(join(cwd, "mask.png"));
    await call({ ...request, inputs: ["in"], mask: "mask.png" }, tool);

    const { bytes, headers } = server.requests[0];
    expect(bytes.length).toBeLessThan(2 ** 20);
    const form = await new Response(bytes, { headers }).formData();
    const read = async (name) => sharp(await form.get(name).arrayBuffer());
    const [image, mask] = await Promise.all(["image", "mask"].map(read));
    const { width, height } = await mask.metadata();
    expect(await image.metadata()).toMatchObject({ format: "jpeg", width, height });
    expect((await mask.stats()).channels[3].mean).toBeCloseTo(127, -1);
  },
);
