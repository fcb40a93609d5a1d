import { request } from "./request.ts";
import { defineAction } from "../definition.ts";

export default defineAction({
  name: "measure",
  description:
    "Exact sizes, colours, boxes and differences from an image's pixels, with no model or browser. Points and regions go in as fractions 0-1, or as pixels with unit px. Boxes come out as fractions x0…y1 and as box_px: left, top, right, bottom, the last two exclusive.",
  input: request,
  example: { operation: "mask", inputs: ["shot.png"], options: { hex: "8f7954", tol: 28 } },
  async handle(input, context) {
    const { measure } = await import("./measure.ts");
    return measure(input, context);
  },
});
