import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { pathOf, require } from "./files.ts";
import type { Glyph } from "./reading.ts";

export type Language = "eng" | "chi_sim";

/** One line of dark text on white, a byte a pixel. */
export interface Strip {
  data: Uint8Array;
  width: number;
  height: number;
}

export type Recognise = (strip: Strip, language: Language) => Glyph[];

interface Api {
  Init(folder: null, language: string, engine: number, settingsFile: string): number;
  SetVariable(name: string, value: string): boolean;
  SetImageFile(): number;
  Recognize(monitor: null): number;
  GetIterator(): Cursor;
}

interface Cursor {
  Empty(level: number): boolean;
  Next(level: number): boolean;
  IsAtBeginningOf(level: number): boolean;
  GetUTF8Text(level: number): string;
  Confidence(level: number): number;
  getBoundingBox(level: number): { x0: number; x1: number };
}

interface Core {
  FS: { writeFile(path: string, data: Uint8Array | string): void; unlink(path: string): void };
  TessBaseAPI: new () => Api;
  destroy(cursor: Cursor): void;
}

// Values of Tesseract's enums, which this build leaves undefined.
const [lstmOnly, word, symbol] = [1, 3, 4];

const settings = `tessedit_pageseg_mode 13
tessedit_do_invert 0
user_defined_dpi 300
`;

/** Tesseract's line recogniser alone. Its own search for lines is made for paper, and is not used. */
export async function loadTesseract(): Promise<Recognise> {
  const start = require(pathOf("core")) as (options: object) => Promise<Core>;
  // Anything on stdout would break the MCP or native-messaging stream.
  const core = await start({ print() {}, printErr() {} });
  const apis: Partial<Record<Language, Api>> = {};

  function open(language: Language): Api {
    const file = `${language}.traineddata`;
    core.FS.writeFile(file, gunzipSync(readFileSync(pathOf(language))));
    core.FS.writeFile("settings", settings);
    const api = new core.TessBaseAPI();
    if (api.Init(null, language, lstmOnly, "settings") !== 0) {
      throw new Error(`${pathOf(language)} is damaged`);
    }
    core.FS.unlink(file);
    return api;
  }

  return ({ data, width, height }, language) => {
    const api = (apis[language] ??= open(language));
    core.FS.writeFile("/input", Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]));
    if (api.SetImageFile() !== 0 || api.Recognize(null) !== 0) return [];
    const cursor = api.GetIterator();
    const glyphs = glyphsAt(cursor);
    core.destroy(cursor);
    return glyphs;
  };
}

function glyphsAt(cursor: Cursor): Glyph[] {
  const glyphs: Glyph[] = [];
  do {
    const character = cursor.Empty(symbol) ? "" : cursor.GetUTF8Text(symbol).trim();
    if (character === "") continue;
    const { x0: left, x1: right } = cursor.getBoundingBox(symbol);
    const last = glyphs.at(-1);
    if (last && cursor.IsAtBeginningOf(word)) {
      glyphs.push({ character: " ", left: last.right, right: left, confidence: 1 });
    }
    // Tesseract gives 100 + 35 ln(p).
    const confidence = Math.exp((cursor.Confidence(symbol) - 100) / 35);
    glyphs.push({ character, left, right, confidence });
  } while (cursor.Next(symbol));
  return glyphs;
}
