import { defineAction } from "../definition.ts";
import { conciseMeasure } from "./concise.ts";
import { request } from "./request.ts";

export default defineAction({
  name: "measure",
  description:
    "Exact text, layout, colours, boxes and differences from the pixels, with no model. Points and regions go in as fractions 0-1, or as pixels with unit px. Boxes come out as box_px: left, top, right, bottom, the last two exclusive. With detail full they also come as fractions x0…y1, and lists are longer.",
  input: request,
  example: { operation: "diff", inputs: ["before.png", "after.png"], options: { explain: true } },
  async handle(input, context) {
    const { measure } = await import("./measure.ts");
    return measure(input, context);
  },
  concise: conciseMeasure,
});
