import fc from "fast-check";
import { expect, test } from "vitest";
import { decode } from "../../../bridge/image/io/decode.ts";
import { parsePages } from "../../../bridge/image/io/page-ranges.ts";
import { readSource, readSources } from "../../../bridge/image/io/source.ts";
import { captureWarnings, readingWarnings } from "../../../bridge/image/io/warnings.ts";
import { filledPage, flagPage, pdf, stream } from "./documents.ts";
import { blue, flag, quarters, red, saved, seen, sourceOf } from "./pictures.ts";

const three = pdf([flagPage, filledPage(red), filledPage(blue)]);
const pagesOf = async (bytes, pages) => readSources([await saved(bytes, "a.pdf")], "/", { pages });
const shown = (sources) =>
  Promise.all(sources.map(async (source) => quarters(await decode(source))));

test("each page is an image of its own, at 144 pixels to the inch", async () => {
  const sources = await pagesOf(three);
  expect(sources[1]).toMatchObject({ name: "a.pdf, page 2", page: 2, width: 128, height: 96 });
  expect(new Set(sources.map(({ sha256 }) => sha256)).size).toBe(3);
  expect(await shown(sources)).toEqual(["rbbb", "rrrr", "bbbb"]);
});

test.each([
  [2, [2]],
  [
    [3, 1],
    [3, 1],
  ],
  ["2-", [2, 3]],
  ["3, 1 – 2, 1", [3, 1, 2]],
  ["１，３", [1, 3]],
])("pages %j are %j", async (pages, numbers) => {
  expect((await pagesOf(three, pages)).map(({ page }) => page)).toEqual(numbers);
});

test("any text is refused as pages, or gives ranges in order", () => {
  for (const text of ["", "0", "3-1", "-2", "1.5", "1,,2", "last"])
    expect(parsePages(text)).toBeUndefined();
  const texts = fc.string({ unit: fc.constantFrom(..."0129-, ".split("")) });
  const isSound = (text) =>
    (parsePages(text) ?? []).every(({ first, last = first }) => first >= 1 && last >= first);
  fc.assert(fc.property(texts, isSound), { seed: 1 });
});

test("no page is dropped or made up in silence", async () => {
  const long = pdf(Array(51).fill(flagPage));
  await expect(pagesOf(three, "2-4")).rejects.toThrow(/has 3 pages, and no page 4/);
  await expect(pagesOf(long)).rejects.toThrow(/has 51 pages, and one call takes 50/);
  expect(await pagesOf(long, "2-")).toHaveLength(50);
  await expect(pagesOf(flag(), 1)).rejects.toThrow(/no input is a PDF/);
  await expect(readSource(await saved(three), "/")).rejects.toThrow(/3 pages, and this takes one/);
});

test("a page is turned and cropped as a viewer shows it", async () => {
  expect(quarters(await seen(pdf([flagPage], { page: "/Rotate 90" })))).toBe("brbb");
  expect(quarters(await seen(pdf([flagPage], { page: "/CropBox [0 24 32 48]" })))).toBe("rrrr");
});

test("text in a standard font is drawn, and invisible or covered text is not", async () => {
  const page =
    "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  const text = (mode) => `BT /F 20 Tf ${mode} Tr 4 14 Td (Total) Tj ET`;
  const sources = await pagesOf(pdf([text(0), text(3), `${text(0)} ${filledPage(red)}`], { page }));
  const codes = sources.map(async (source) => {
    const picture = await decode(source);
    return [...captureWarnings(source, picture), ...readingWarnings(source, picture)].map(
      ({ code }) => code,
    );
  });
  expect(await Promise.all(codes)).toEqual([[], ["IMAGE_BLANK"], ["IMAGE_BLANK"]]);
});

test("a picture that cannot be read is reported on every page that has it", async () => {
  const fields =
    "/Subtype /Image /Width 8 /Height 8 /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode";
  const options = {
    objects: [stream("no JPEG", fields)],
    page: "/Resources << /XObject << /I 3 0 R >> >>",
  };
  for (const source of await pagesOf(pdf(Array(3).fill("64 0 0 48 0 0 cm /I Do"), options))) {
    expect(readingWarnings(source, await decode(source))).toMatchObject([
      { code: "IMAGE_PARTLY_DRAWN" },
    ]);
  }
});

test("a soft mask shows what is under its light parts alone", async () => {
  const group = "/Subtype /Form /BBox [0 0 64 48] /Group << /S /Transparency /CS /DeviceGray >>";
  const objects = [stream("0 g 0 0 64 48 re f 1 g 0 24 32 24 re f", group)];
  const page = "/Resources << /ExtGState << /M << /SMask << /S /Luminosity /G 3 0 R >> >> >> >>";
  const content = `${filledPage(blue)} q /M gs ${filledPage(red)} Q`;
  expect(quarters(await seen(pdf([content], { objects, page })))).toBe("rbbb");
});

test("a form's value is drawn although the file holds no picture of it", async () => {
  const objects = [
    "<< /Subtype /Widget /FT /Tx /V (77) /DA (/Helv 18 Tf 0 g) /Rect [4 4 60 44] >>",
  ];
  const { data } = await seen(pdf([""], { objects, page: "/Annots [3 0 R]" }));
  expect(Math.min(...data)).toBe(0);
});

test("Chinese in a font that the file lacks is drawn in an installed one, or reported", async () => {
  const system = "/CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>";
  const inner = `<< /Subtype /CIDFontType0 /BaseFont /STSong-Light ${system} /FontDescriptor << /FontName /STSong-Light /Flags 6 >> >>`;
  const font = `<< /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [${inner}] >>`;
  const contents = ["652f", "4ed8"].map((code) => `BT /F 30 Tf 9 9 Td <${code}> Tj ET`);
  const sources = await pagesOf(pdf(contents, { page: `/Resources << /Font << /F ${font} >> >>` }));
  const [first, second] = await Promise.all(sources.map((source) => decode(source)));
  // Two empty boxes would be the same picture.
  const areBoxes = Buffer.compare(first.data, second.data) === 0;
  expect(readingWarnings(sources[0], first)).toHaveLength(areBoxes ? 1 : 0);
});

test("a password and a file cut short are named as the cause", async () => {
  const key = `<${"ab".repeat(32)}>`;
  const locked = pdf([flagPage], {
    objects: [`<< /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`],
    trailer: "/Encrypt 3 0 R /ID [<01> <01>]",
  });
  await expect(sourceOf(locked)).rejects.toMatchObject({ code: "INPUT_ENCRYPTED" });
  for (const bytes of [three.subarray(0, -200), "%PDF-1.4\nnothing\n%%EOF"]) {
    await expect(sourceOf(bytes)).rejects.toThrow(/truncated or damaged/);
  }
});
