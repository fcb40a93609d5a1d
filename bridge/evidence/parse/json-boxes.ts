import * as z from "zod";
import type { Marked } from "./marks.ts";

const numbers = z.array(z.number()).optional();
const found = z
  .strictObject({
    label: z.string().default(""),
    bbox_2d: numbers,
    box_2d: numbers,
    point_2d: numbers,
  })
  .refine(({ label: _, ...places }) => Object.keys(places).length === 1);
const reply = z.union([z.array(found).min(1), found.transform((one) => [one])]);

/** Qwen and Gemini answer a question of place with JSON, whatever form they were asked for. */
export function boxesInJson(text: string): Marked[] | undefined {
  if (!/^\s*[[{]/.test(text) || !text.includes("_2d")) return undefined;
  try {
    return reply.parse(JSON.parse(text)).map(({ label, ...places }) => {
      const [key, value] = Object.entries(places)[0]!;
      return { state: "image_candidate", text: `${label} ${key}=${JSON.stringify(value)}` };
    });
  } catch {
    return undefined;
  }
}
