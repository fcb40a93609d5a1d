import { realpath } from "node:fs/promises";
import { dirname, resolve, sep } from "node:path";
import { readImageFile } from "./bytes.ts";

const link =
  /(<\?xml-stylesheet\b(?=[^<>]{0,400}text\/css)[^<>]{0,200}?\bhref\s*=\s*["'])([^"':<>]{1,200}\.css)(?=["'])/g;
/** These links stand before the root element. */
const headBytes = 4096;

/**
 * An SVG with the style sheets that it links from its own folder put inside it, so that its hash
 * changes with them. Any other link stays as it is, and the renderer reports it.
 */
export async function withStyleSheets(svg: Buffer, path: string): Promise<Buffer> {
  const head = svg.toString("latin1", 0, headBytes);
  const links = [...head.matchAll(link)].slice(0, 10);
  if (links.length === 0) return svg;
  const sheets = await Promise.all(
    links.map(([, , name]) => readBeside(path, name!).catch(() => undefined)),
  );
  const inlined = head.replaceAll(link, (whole, start: string) => {
    const sheet = sheets.shift();
    return sheet ? `${start}data:text/css;base64,${sheet.toString("base64")}` : whole;
  });
  return Buffer.concat([Buffer.from(inlined, "latin1"), svg.subarray(headBytes)]);
}

async function readBeside(path: string, name: string): Promise<Buffer | undefined> {
  const folder = await realpath(dirname(path));
  const sheet = await realpath(resolve(folder, decodeURI(Buffer.from(name, "latin1").toString())));
  return sheet.startsWith(folder + sep) ? readImageFile(sheet) : undefined;
}
