import type { Rgb } from "../pixels/color.ts";
import type { PixelBox } from "../pixels/raster.ts";

/** One character of a line, a space included. */
export interface Glyph {
  character: string;
  left: number;
  right: number;
  /** 0-1. */
  confidence: number;
}

/** A stretch of text with no wide gap in it: a table cell and a button's label are lines too. */
export interface ReadLine {
  text: string;
  /** Around the ink. */
  box: PixelBox;
  /** That of the most doubtful character. */
  confidence: number;
  /** One for each character of `text`. */
  glyphs: Glyph[];
  /** The width of each character, in a monospaced font. */
  pitch?: number;
  color: Rgb;
  ground: Rgb;
}

export interface Reading {
  /** In reading order. */
  lines: ReadLine[];
  /** Marks that lie like a line of text, and could not be read. */
  unread: PixelBox[];
}
