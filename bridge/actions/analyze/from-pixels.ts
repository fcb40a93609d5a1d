import type { Language } from "../../evidence/prompts/language.ts";
import type { Stage } from "../../evidence/prompts/stages.ts";
import { decode } from "../../image/io/decode.ts";
import { colorAt } from "../../image/pixels/color.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { isPartlyRead, type Attachments, type Image } from "../../rounds/attachments.ts";
import type { Difference } from "./differences.ts";

const phrases = {
  en: {
    image: "The image",
    inRegion: "In the region: ",
    identical: "The images are identical in every pixel.",
    blank: (name: string, color: string) => `${name} is blank: all of it is ${color}.`,
    other: 'For a question about what they show, use action "analyze" on one of them.',
    source: "Measured from the pixels. The model was not asked.",
  },
  zh: {
    image: "图片",
    inRegion: "在该区域内：",
    identical: "这些图片的每个像素都相同。",
    blank: (name: string, color: string) => `${name}是空白的：全部为 ${color}。`,
    other: '要问图片的内容，请对其中一张使用 action "analyze"。',
    source: "由像素测得，没有询问模型。",
  },
};

/** Where there is nothing for a model to see, a send could only buy an invention. */
export async function answerFromPixels(
  images: Image[],
  messages: Attachments[],
  differences: Difference[],
  { language, region, stage }: { language: Language; region?: PixelBox; stage: Stage },
  signal: AbortSignal,
) {
  if (messages.some(isPartlyRead)) return undefined;
  const say = phrases[language];
  const conclusion = (facts: string[]) => ({
    answer: (region ? say.inRegion : "") + facts.join(" "),
    status: "confirmed" as const,
    finalText: say.source,
  });
  // Checks may be about what the images show, which their being alike does not settle.
  const areOne = differences.length > 0 && differences.every(({ identical }) => identical);
  if (areOne && stage !== "verify")
    return { ...conclusion([say.identical]), finalText: `${say.source} ${say.other}` };
  const blank = new Set(messages.flatMap((message) => message.blank));
  if (blank.size < images.length) return undefined;
  const [left = 0, top = 0] = region ?? [];
  const facts = images.map(async (image) =>
    say.blank(
      images.length > 1 ? image.id : say.image,
      colorAt(await decode(image, signal), left, top),
    ),
  );
  const found = conclusion(await Promise.all(facts));
  if (stage !== "verify") return found;
  // A caller may gate on this word. Nothing has looked at the checks themselves.
  return {
    answer: "fail",
    status: "needs_arbitration" as const,
    finalText: `${found.answer} ${say.source}`,
  };
}
