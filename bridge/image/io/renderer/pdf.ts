// A page is drawn, and its text is never extracted: what a PDF hides is not what the page shows.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import {
  AnnotationMode,
  getDocument,
  type PDFDocumentProxy,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import * as z from "zod/mini";
import { mostPages, pagesIn, type PageRange } from "../page-ranges.ts";
import { scaled, type Size } from "../sight.ts";
import { CanvasFactory, FilterFactory } from "./canvas.ts";
import type { Rendered } from "./messages.ts";

/** 144 pixels to the inch: a page of A4 is then about as much as the model takes in. */
const pixelsPerPoint = 2;
const mostPixels = 36e6;

const library = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));

/** pdf.js draws what it can, and tells of the rest only on the console. */
const complaints: string[] = [];
console.warn = (message: unknown) => complaints.push(String(message));
const harmless = /^Warning: (?:TT: |Indexing all PDF objects|Invalid absolute docBaseUrl)/;

const fields = z.array(
  z.object({
    id: z.string(),
    fieldValue: z.optional(z.unknown()),
    hasAppearance: z.optional(z.boolean()),
  }),
);

let opened: { file: Buffer; document: PDFDocumentProxy } | undefined;

async function open(file: Buffer): Promise<PDFDocumentProxy> {
  if (opened?.file === file) return opened.document;
  await opened?.document.destroy();
  opened = undefined;
  // pdf.js would show the pages of a download that was cut short as blank.
  const rest = file.subarray(file.lastIndexOf("%%EOF") + 1);
  if (rest.length === file.length || rest.includes(" obj")) throw new Error("its end is missing");
  const document = await getDocument({
    data: new Uint8Array(file),
    isEvalSupported: false,
    CanvasFactory,
    FilterFactory,
    cMapUrl: `${library}/cmaps/`,
    iccUrl: `${library}/iccs/`,
    standardFontDataUrl: `${library}/standard_fonts/`,
    wasmUrl: `${library}/wasm/`,
  }).promise;
  opened = { file, document };
  return document;
}

export async function measure(file: Buffer, ranges: PageRange[]): Promise<Rendered> {
  const document = await open(file);
  const sizes = [];
  for (const page of pagesIn(ranges, document.numPages).slice(0, mostPages + 1)) {
    const points = (await document.getPage(page)).getViewport({ scale: 1 });
    const most = Math.sqrt(mostPixels / (points.width * points.height));
    sizes.push({ page, ...scaled(points, Math.min(pixelsPerPoint, most)) });
  }
  return { sizes, pageCount: document.numPages };
}

export async function draw(file: Buffer, number: number, size: Size): Promise<Rendered> {
  const document = await open(file);
  complaints.length = 0;
  const page = await document.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const { canvas, context } = new CanvasFactory().create(size.width, size.height);
  // A viewer shows a form's value even where the program that filled it in drew nothing.
  for (const { id, fieldValue, hasAppearance } of fields.parse(await page.getAnnotations())) {
    if (fieldValue && !hasAppearance)
      document.annotationStorage.setValue(id, { value: fieldValue });
  }
  const transform = [size.width / viewport.width, 0, 0, size.height / viewport.height, 0, 0];
  await page.render({ canvas, viewport, transform, annotationMode: AnnotationMode.ENABLE_STORAGE })
    .promise;
  const faults = complaints.filter((complaint) => !harmless.test(complaint));
  // What is cached would not be complained of again on the next page.
  await document.cleanup();
  const { data } = context.getImageData(0, 0, size.width, size.height);
  return {
    sizes: [size],
    data: new Uint8Array(data.buffer),
    undrawn: [...new Set(faults.map(partOf))],
  };
}

function partOf(complaint: string): string {
  if (/image|jpx|jpeg|jbig/i.test(complaint)) return "unreadable pictures";
  return /font|glyph|cmap/i.test(complaint) ? "unreadable fonts" : "damaged or unsupported parts";
}
