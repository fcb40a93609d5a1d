import { parentPort } from "node:worker_threads";
import { layOut } from "../layout/lay-out.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import { findLines } from "../pixels/text-lines.ts";
import { readRow } from "./read-row.ts";
import { loadTesseract } from "./tesseract.ts";

const tesseract = loadTesseract();

const tasks = {
  findRows: (picture: Raster) => findLines(picture).map(({ box }) => box),
  layOut,
  readRow: async ({ picture, row }: { picture: Raster; row: PixelBox }) =>
    readRow(await tesseract, picture, row),
};
export type Tasks = typeof tasks;

// A failure is left unhandled: it ends this thread, and its owner hears why.
parentPort!.on("message", ({ name, input }: { name: keyof Tasks; input: never }) => {
  void Promise.resolve(tasks[name](input)).then((output) => parentPort!.postMessage(output));
});
