import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { call } from "../../bridge/engine/engine.ts";
import { withPasted } from "../../bridge/engine/pasted.ts";
import { scratchContext } from "../scratch.ts";

const paste = (id, label?, more = {}) => ({
  id,
  label,
  read: async () => ({ mediaType: "image/png", base64: id }),
  ...more,
});
const chat = [
  [paste("A", "1")],
  [paste("B", "2"), paste("C", "sha256:0123abcd")],
  [],
  [paste("T", "sha256:ffffffff", { byTool: true })],
];
async function read(inputs, messages = chat) {
  const request = await withPasted({ inputs }, async () => messages);
  return request.inputs.map((input) => input.replace(/^data:.*,/, "")).join(" ");
}

test.each([
  [["pasted"], "B C"],
  ["pasted", "B C"],
  ['["Pasted", "a.png"]', "B C a.png"],
  [["pasted:3", "pasted:1"], "C A"],
  [["[Image #1]", "[Image 2]", "'Image #2'"], "A B B"],
  [["sha256:0123abcd", `sha256:0123abcd${"0".repeat(56)}`], "C C"],
  [["[image omitted because this model accepts text only; attachment sha256:0123abcd]"], "C"],
  [["sha256:ffffffff"], "T"],
])("%j names %s", async (inputs, expected) => {
  expect(await read(inputs)).toBe(expected);
});

test.each(["pasted:0", "pasted:4", "[Image #3]", "sha256:00000000"])(
  "%s is refused, and no other picture is taken for it",
  async (input) => {
    await expect(read([input])).rejects.toThrow("no such pasted image");
  },
);

test("a label that two pictures share is refused, unless they are the same picture", async () => {
  const twice = (second) => read(["[Image 1]"], [[paste("A", "1")], [paste(second, "1")]]);
  await expect(twice("B")).rejects.toThrow("pasted:1, pasted:2");
  expect(await twice("A")).toBe("A");
});

test("the chat is not read unless an input names it", async () => {
  const pastes = vi.fn();
  const request = {
    inputs: ["pasted.png", "image1", "./pasted", "clipboard"],
    objective: "pasted",
  };
  expect(await withPasted(request, pastes)).toBe(request);
  expect(pastes).not.toHaveBeenCalled();
});

test("a mask takes one pasted image", async () => {
  const masked = (mask) => withPasted({ mask }, async () => chat);
  expect((await masked("pasted:1")).mask).toMatch(/^data:.*,A$/);
  await expect(masked("pasted")).rejects.toThrow("several");
});

test("a paste that the agent scaled down is measured with a warning", async () => {
  const create = { width: 2000, height: 20, channels: 3, background: "#aa1100" };
  const png = await sharp({ create }).png().toBuffer();
  const request = { action: "measure", operation: "palette", inputs: ["pasted"] };
  const pastes = async () => [[paste(png.toString("base64"))]];
  expect(await call(request, { ...scratchContext(), pastes })).toMatchObject({
    colors: [{ hex: "#aa1100" }],
    warnings: [{ code: "IMAGE_SCALED_WHEN_PASTED" }],
  });
  expect((await call(request, scratchContext())).error).toMatchObject({
    code: "INPUT_NOT_FOUND",
    message: expect.stringContaining("not known which chat"),
  });
});
