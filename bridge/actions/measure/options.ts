import * as z from "zod";
import { overwrite, pages } from "../../image/io/fields.ts";

const numeral = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const mostShapes = 1000;

/** A number, or one as CSS writes it, such as "30deg". */
function quantity(unit: string, range: z.ZodNumber) {
  const fromText = (text: string) => {
    const digits = text
      .trim()
      .toLowerCase()
      .replace(new RegExp(`${unit}$`), "");
    return numeral.test(digits.trim()) ? Number(digits) : text;
  };
  return z
    .union([z.number(), z.string().max(40)])
    .transform((value): unknown => (typeof value === "string" ? fromText(value) : value))
    .pipe(range);
}

/** The x0…y1 of an earlier result can be passed back as they are. */
const corners = z.object({ x0: z.number(), y0: z.number(), x1: z.number(), y1: z.number() });
const written = z.string().max(100_000);
const shape = z.union([written, z.array(z.number()), corners]);
type Shape = z.infer<typeof shape>;

function numbersIn(value: Shape | number): number[][] {
  if (typeof value === "number") return [[value]];
  if (Array.isArray(value)) return [value];
  if (typeof value === "object") return [[value.x0, value.y0, value.x1, value.y1]];
  const groups = value.split(/[;)\]]/).map((group) => group.match(/[^\s,，(["']+/g) ?? []);
  return groups
    .filter((words) => words.length > 0)
    .map((words) => words.map((word) => (numeral.test(word) ? Number(word) : Number.NaN)));
}

/** Points or boxes as "a,b;c,d", "(a,b) (c,d)", a list of such texts, or lists of numbers. */
function shapes(length: number, form: string) {
  const error = `expected ${form}`;
  return z
    .union([written, z.array(z.union([z.number(), ...shape.options])), corners], error)
    .transform((value, context) => {
      const found = [value].flat().flatMap(numbersIn);
      // A flat list holds one number an item.
      const groups = found.every((group) => group.length === 1) ? [found.flat()] : found;
      const whole = (group: number[]) =>
        group.length > 0 && group.length % length === 0 && group.every(Number.isFinite);
      if (!groups.every(whole)) context.addIssue(error);
      const numbers = groups.flat();
      if (numbers.length > length * mostShapes) context.addIssue(`at most ${mostShapes} are taken`);
      return Array.from({ length: numbers.length / length }, (_, index) =>
        numbers.slice(index * length, (index + 1) * length),
      );
    });
}

const number = z.number();
const points = shapes(2, '"x,y"').pipe(z.array(z.tuple([number, number])));
const box = z
  .tuple([number, number, number, number])
  .refine(
    ([x0, y0, x1, y1]) => x0 < x1 && y0 < y1,
    "expected two corners with x0 < x1 and y0 < y1, not a width and a height",
  );
const regions = shapes(4, '"x0,y0,x1,y1"').pipe(z.array(box));
const region = regions
  .pipe(z.array(box).length(1, "expected one region"))
  .transform(([only]) => only!);

const cells = z.int().min(1).max(100);
const grid = z
  .string()
  .trim()
  .regex(/^\d+(?: ?[x×*,] ?\d+)?$/i, 'expected columns x rows, such as "8x6"')
  .transform((text) => {
    const [columns, rows = columns] = text.match(/\d+/g)!.map(Number);
    return [columns, rows];
  })
  .pipe(z.tuple([cells, cells]));

const hex = z
  .string()
  .trim()
  .regex(/^(?:#|0x)?(?:[\da-f]{3}){1,2}$/i, 'expected a hex colour, such as "8f7954"')
  .transform((text) => text.replace(/^(?:#|0x)?/i, "#"));

const level = z.number().min(0).max(255);
const length = quantity("px", z.number().positive().max(1e6));

const fields = {
  points: points.describe('color: the points to read, each "x,y".'),
  grid: grid.describe('color, diff: columns x rows. Default "8x6".'),
  hex: hex.describe("mask, trapezoid: the colour to find, with or without #."),
  tol: level.describe(
    "How far one channel may differ, 0-255. mask, trapezoid: 28. diff, crop, trace: 6 for lossless files, else 30.",
  ),
  row_band: number
    .positive()
    .describe("mask: the height of a band in rows, in pixels, or below 1 as a fraction."),
  region: region.describe(
    'textlines, text, layout, palette, snap, crop, trace: a box, "x0,y0,x1,y1".',
  ),
  regions: regions.describe('annotate: the boxes to number, each "x0,y0,x1,y1".'),
  ignore: regions.describe('diff: boxes of the second image to leave out, each "x0,y0,x1,y1".'),
  explain: z.boolean().describe("diff: say which text or colour each change was and became."),
  unit: z
    .enum(["fraction", "px"])
    .describe("Of points and regions. Default: fractions of the image, 0-1."),
  dark: level.describe("textlines: the luminance that parts ink from ground. Default: measured."),
  count: z.int().min(1).max(64).describe("palette: how many colours. Default 8."),
  scale: quantity("x", number.min(0.01).max(32)).describe("crop: the enlargement. Default 1."),
  transparent: z.boolean().describe("crop: make the flat ground around an icon clear."),
  out: z
    .string()
    .describe(
      "diff, crop, annotate: a .png, .jpg or .webp file to write, or a folder. trace: a .svg.",
    ),
  overwrite,
  pages,
  angle: quantity("deg", number).describe("tilt-test: CSS rotateY, in degrees."),
  ratio: number.positive().describe("tilt-test: a measured left edge over right edge."),
  perspective: length.describe("tilt-test: CSS perspective, in pixels. Default 1000."),
  width: length.describe("tilt-test: the card's CSS width. Default 400."),
  height: length.describe("tilt-test: the card's CSS height. Default 300."),
};

const optionNames = Object.keys(fields);

export const options = z
  .strictObject(fields, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `unknown option ${issue.keys.join(", ").slice(0, 100)}. The options are ${optionNames.join(", ")}`
        : undefined,
  })
  .partial();
export type Options = z.output<typeof options>;
