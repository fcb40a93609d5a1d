import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { decode } from "../../../bridge/image/io/decode.ts";
import { keepImage, readKept } from "../../../bridge/image/io/kept.ts";
import { readSource } from "../../../bridge/image/io/source.ts";
import { scratchContext } from "../../scratch.ts";
import { filledPage, flagPage, pdf } from "./documents.ts";
import { grain, quarters, red, saved } from "./pictures.ts";

test("an inline photo is kept once, upright and without its location", async () => {
  const context = scratchContext();
  const photo = await grain(800, 600)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 0/1" } })
    .jpeg()
    .toBuffer();
  const source = await readSource(`data:image/jpeg;base64,${photo.toString("base64")}`, "/");
  const kept = await keepImage(source, context);
  expect(await keepImage({ ...source }, context)).toEqual(kept);
  const { exif, xmp, icc } = await sharp(readFileSync(kept.path)).metadata();
  expect(exif ?? xmp ?? icc).toBeUndefined();

  const medium = { name: source.name, sha256: source.sha256, ...kept };
  expect(await readKept(medium, "/")).toMatchObject({ sha256: source.sha256, width: 600 });
});

test("a page is found again in its PDF, unless that has changed", async () => {
  const context = scratchContext();
  const path = await saved(pdf([flagPage, filledPage(red)]), "a.pdf", context.cwd);
  const source = await readSource(path, "/", { pages: 2 });
  const medium = {
    name: source.name,
    sha256: source.sha256,
    ...(await keepImage(source, context)),
  };
  expect(quarters(await decode(await readKept(medium, "/")))).toBe("rrrr");
  await saved(pdf([flagPage, flagPage]), "a.pdf", context.cwd);
  expect(await readKept(medium, "/")).toBe("has changed");
});
