import { randomInt } from "node:crypto";
import * as z from "zod";
import { failure } from "../../../shared/errors.ts";
import { warning } from "../../../shared/warning.ts";
import { toPixels } from "../../evidence/coordinates.ts";
import { primitivesOf } from "../../evidence/parse/primitives.ts";
import type { Result } from "../../jobs/job.ts";
import { drawTag, tagSize } from "../../image/io/draw.ts";
import { encodePng } from "../../image/io/encode.ts";
import { iou } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { failedCheck, type Check } from "./checks.ts";

const size = { width: 1000, height: 700 };
const dot = 8;

const answered = z.object({
  final_text: z.string(),
  route: z.string(),
  evidence_packet: z.object({ warnings: z.array(warning) }),
});

/** Spends one send on a picture that nobody has seen before, and compares the answer with it. */
export async function checkLive(call: (request: Result) => Promise<Result>): Promise<Check[]> {
  const number = randomInt(10_000, 100_000);
  const { width, height } = tagSize(number, dot);
  const [left, top] = [
    randomInt(40, size.width - width - 40),
    randomInt(40, size.height - height - 40),
  ];
  const box: PixelBox = [left, top, left + width, top + height];
  const canvas = { ...size, data: new Uint8Array(size.width * size.height * 3).fill(255) };
  drawTag(canvas, number, box, dot, [0, 90, 200]);

  const result = await call({
    inputs: [`data:image/png;base64,${(await encodePng(canvas)).toString("base64")}`],
    objective: "Which number is written on the blue plate? Give the plate's box.",
    stage: "localize",
    rounds: "1",
    session: "new",
    detail: "full",
  });
  if (result.error) return [failedCheck("answer", failure.parse(result.error))];

  const { final_text, route, evidence_packet } = answered.parse(result);
  const lacks = (code: string) => evidence_packet.warnings.every((other) => other.code !== code);
  const overlaps = primitivesOf(final_text).boxes.flatMap(({ kind, value }) =>
    kind === "box" ? iou(toPixels(value, size), box) : [],
  );
  const overlap = Math.max(0, ...overlaps);
  const redesign =
    "The site may have changed: file a bug with the output of `ds-vision doctor --report`.";
  const ofPage = route === "browser";
  return [
    check("answer", true, `A final answer came through the route "${route}".`, ""),
    ...(ofPage
      ? [
          check(
            "request",
            lacks("REQUEST_NOT_OBSERVED"),
            "The page's request held the image and DeepThink.",
            redesign,
          ),
          check(
            "stream",
            lacks("ANSWER_READ_FROM_DOM"),
            "The answer was read from the page's stream.",
            redesign,
          ),
        ]
      : []),
    check(
      "text",
      final_text.includes(String(number)),
      `The model read the number ${number}.`,
      `The model may not be seeing images. ${redesign}`,
    ),
    check(
      "box",
      overlap >= 0.5,
      `The model's box fits the plate (overlap ${overlap.toFixed(2)}).`,
      "Do not rely on boxes that pixel_check does not support.",
    ),
  ];
}

function check(name: string, ok: boolean, claim: string, remedy: string): Check {
  return {
    name,
    ok,
    message: ok ? claim : `Not verified: ${claim}`,
    manual_action: ok ? null : remedy,
  };
}
