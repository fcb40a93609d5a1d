import { gunzipSync } from "node:zlib";
import { openImage } from "../sharp.ts";
import { scaled, type Size } from "../sight.ts";
import type { Rendered } from "./messages.ts";

/** What a browser shows and the renderer does not. */
const signs = {
  "HTML content (foreignObject)": /<(?:\w{1,20}:)?foreignObject\b/,
  "newer CSS colours": /\b(?:var\(\s{0,9}--|(?:oklch|oklab|lch|lab|color|color-mix|light-dark)\()/,
  "linked files":
    /<(?:\w{1,20}:)?(?:image|use|feImage|include)\b[^<>]{0,2000}?href\s{0,9}=\s{0,9}["'](?!#|data:)/,
  "linked style sheets":
    /@import\b|<(?:\w{1,20}:)?link\b|<\?xml-stylesheet\b[^<>]{0,500}?href\s{0,9}=\s{0,9}["'](?!data:)/,
  "own fonts": /@font-face\b|<font-face\b/,
  "scripts or animation": /<(?:script|set|animate\w{0,9})\b|@keyframes\b/,
};

const embedded = /data:(image|text)\/([\w.+-]{1,20})(?:;[\w=-]{1,40}){0,3};base64,([^"')<>]*)/g;
/** How a PNG and a JPEG begin, which are the pictures that the renderer reads itself. */
const readable = /^\s*(?:iVBOR|\/9j\/)/;

export async function measure(file: Buffer): Promise<Rendered> {
  const undrawn = new Set<string>();
  const markup = await prepare(textOf(file), undrawn);
  const { width, height } = await (await open(markup)).metadata();
  // The renderer has 72 pixels to the inch, and a browser 96.
  const isInInches = /<svg\b[^>]{0,2000}?\swidth=["'][\d.]+(?:pt|pc|mm|cm|in)["']/.test(markup);
  return { sizes: [scaled({ width, height }, isInInches ? 96 / 72 : 1)], undrawn: [...undrawn] };
}

export async function draw(file: Buffer, size: Size): Promise<Rendered> {
  const image = await open(await prepare(textOf(file), new Set()));
  image.resize(size.width, size.height, { fit: "fill" });
  return { sizes: [size], data: await image.ensureAlpha().raw().toBuffer() };
}

/** Given bytes and no path, the renderer has no base address and loads nothing outside them. */
function open(markup: string) {
  return openImage(Buffer.from(markup, "latin1"), { unlimited: true, failOn: "error" });
}

/** One character a byte, so that whichever encoding the file declares passes through. */
function textOf(file: Buffer): string {
  const bytes = file[0] === 0x1f ? gunzipSync(file) : file;
  const wide = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  const narrow = wide ? Buffer.from(new TextDecoder(wide).decode(bytes)) : bytes;
  const text = narrow.toString("latin1").replace(/^(?:\xef\xbb\xbf)?\s*/, "");
  // An editor that saves in another encoding leaves the declaration as it was.
  const declared = wide ? /^<\?xml\s[^>]*>/ : /^<\?xml\s[^>]*utf-16[^>]*>/i;
  return text.replace(declared, "");
}

/** Turns embedded pictures into PNG where the renderer needs that, and notes what will be missing. */
async function prepare(markup: string, undrawn: Set<string>): Promise<string> {
  for (const [part, sign] of Object.entries(signs)) if (sign.test(markup)) undrawn.add(part);
  const replacements: string[] = [];
  for (const [url, kind, type, text = ""] of markup.matchAll(embedded)) {
    const base64 = text.replaceAll(/&#\w{1,4};/g, "");
    const bytes = Buffer.from(base64, "base64");
    const as = (mime: string, content: Buffer) =>
      `data:${mime};base64,${content.toString("base64")}`;
    if (kind === "text" || type === "svg+xml") {
      const inner = await prepare(bytes.toString("latin1"), undrawn);
      replacements.push(as(`${kind}/${type}`, Buffer.from(inner, "latin1")));
    } else if (readable.test(base64)) {
      replacements.push(as(bytes[0] === 0xff ? "image/jpeg" : "image/png", bytes));
    } else {
      const png = await openImage(bytes)
        .then((image) => image.png({ compressionLevel: 1 }).toBuffer())
        .catch(() => void undrawn.add("unreadable pictures"));
      replacements.push(png ? as("image/png", png) : url);
    }
  }
  return markup.replaceAll(embedded, () => replacements.shift()!);
}
