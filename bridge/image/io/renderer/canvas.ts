// pdf.js leaves two things to a browser's canvas which this one does not do. Without the first, a
// shadow is a black slab over the text near it. Without the second, Chinese text is empty boxes.
import { type Canvas, createCanvas, GlobalFonts, type SKRSContext2D } from "@napi-rs/canvas";

/** How the next picture that is drawn, a soft mask, gives its opacity. */
let nextMask: { byLuminosity: boolean; levels?: Uint8Array | null } | undefined;

export class FilterFactory {
  addLuminosityFilter(levels?: Uint8Array | null) {
    nextMask = { byLuminosity: true, levels };
    return "none";
  }
  addAlphaFilter(levels: Uint8Array) {
    nextMask = { byLuminosity: false, levels };
    return "none";
  }
  addFilter(curves: unknown) {
    if (curves) console.warn("A transfer function was not applied.");
    return "none";
  }
  destroy() {}
}

export class CanvasFactory {
  create(width: number, height: number) {
    const canvas = createCanvas(width, height);
    const context = canvas.getContext("2d");
    applyMasks(context);
    findFonts(context);
    return { canvas, context };
  }
  reset({ canvas }: { canvas: Canvas }, width: number, height: number) {
    Object.assign(canvas, { width, height });
  }
  destroy(held: { canvas: Canvas }) {
    this.reset(held, 1, 1);
  }
}

function applyMasks(context: SKRSContext2D): void {
  const drawImage = context.drawImage.bind(context);
  function drawMasked(picture: Canvas, ...place: [x: number, y: number, ...sizes: number[]]) {
    const [mask, [x, y, width = 1, height = 1, left = 0, top = 0]] = [nextMask, place];
    nextMask = undefined;
    if (!mask) return void Reflect.apply(drawImage, context, [picture, ...place]);
    const part = createCanvas(width, height).getContext("2d");
    part.drawImage(picture, -x, -y);
    const pixels = part.getImageData(0, 0, width, height);
    const { data } = pixels;
    for (let at = 0; at < data.length; at += 4) {
      const luminosity = 0.3 * data[at]! + 0.59 * data[at + 1]! + 0.11 * data[at + 2]!;
      const level = Math.round(data[at + 3]! * (mask.byLuminosity ? luminosity / 255 : 1));
      data[at + 3] = mask.levels?.[level] ?? level;
    }
    part.putImageData(pixels, 0, 0);
    drawImage(part.canvas, left, top);
  }
  Object.defineProperty(context, "drawImage", { value: drawMasked });
}

/** Text is drawn this way only in a font that the PDF names and does not hold. */
function findFonts(context: SKRSContext2D): void {
  const fillText = context.fillText.bind(context);
  function fillInAnyFont(text: string, x: number, y: number) {
    const named = context.font;
    const [, style = "", family = ""] = /^(.*?px) (.*)$/.exec(named) ?? [];
    const found = text.trim() ? familyWith(text, family) : family;
    if (!found) console.warn("No installed font has a glyph that is needed.");
    context.font = `${style} ${found ?? family}`;
    fillText(text, x, y);
    context.font = named;
  }
  Object.defineProperty(context, "fillText", { value: fillInAnyFont });
}

const probe = createCanvas(24, 24).getContext("2d");
const known = new Map<string, string | undefined>();
/** Simplified Chinese first: Japanese fonts draw some of the same characters differently. */
const installed = GlobalFonts.families
  .map(({ family }) => JSON.stringify(family))
  .filter((family) => !family.includes("LastResort"))
  .sort((a, b) => Number(/ SC\b|YaHei/.test(b)) - Number(/ SC\b|YaHei/.test(a)));

function familyWith(text: string, named: string): string | undefined {
  const key = `${named} ${text}`;
  if (!known.has(key))
    known.set(
      key,
      [named, ...installed].find((family) => hasGlyph(family, text)),
    );
  return known.get(key);
}

function hasGlyph(family: string, text: string): boolean {
  probe.font = `16px ${family}`;
  const [drawn, missing, blank] = [text, "\u{10ffff}", " "].map((sample) => {
    probe.clearRect(0, 0, 24, 24);
    probe.fillText(sample, 4, 18);
    return Buffer.from(probe.getImageData(0, 0, 24, 24).data);
  });
  return !drawn!.equals(missing!) && !drawn!.equals(blank!);
}
