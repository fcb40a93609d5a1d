import { fork } from "node:child_process";
import { once } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { decode } from "../../../bridge/image/io/decode.ts";
import { flag, quarters, seen, sourceOf } from "./pictures.ts";

vi.mock("node:child_process", { spy: true });
afterEach(() => vi.useRealTimers());

const svg = (side, body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}">${body}</svg>`;
const endless = svg(
  2000,
  '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="9"/><feMorphology radius="10"/></filter>' +
    '<rect width="2000" height="2000" filter="url(#f)"/>'.repeat(500),
);

/** Starts drawing, and returns once the renderer has the request. */
async function drawing(signal) {
  const source = await sourceOf(endless);
  const renderer = fork.mock.results.at(-1).value;
  const asked = new Promise((resolve) => {
    const send = renderer.send.bind(renderer);
    renderer.send = (message) => resolve(send(message));
  });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const outcome = decode(source, signal).catch((error) => error);
  await asked;
  return { outcome, ended: once(renderer, "exit") };
}

test("a drawing that never ends is stopped at the limit, and the next one is drawn", async () => {
  const { outcome, ended } = await drawing();
  vi.advanceTimersByTime(30_000);
  expect(await outcome).toMatchObject({
    code: "INPUT_TOO_SLOW",
    message: expect.stringContaining("30 s"),
  });
  await ended;
  expect((await seen(svg(8, ""))).width).toBe(8);
});

test("cancelling ends the renderer", async () => {
  const controller = new AbortController();
  const { outcome, ended } = await drawing(controller.signal);
  controller.abort();
  expect(await outcome).toMatchObject({ code: "JOB_CANCELLED" });
  await ended;
});

test("one caller's cancelling does not fail another who shares the picture", async () => {
  const [source, controller] = [await sourceOf(flag()), new AbortController()];
  const [first, second] = [decode(source, controller.signal), decode(source)];
  controller.abort();
  await expect(first).rejects.toMatchObject({ code: "JOB_CANCELLED" });
  expect(quarters(await second)).toBe("rbbb");
});
