import { blue, red } from "./pictures.ts";

const fill = (hex) =>
  `${[...Buffer.from(hex.slice(1), "hex")].map((level) => level / 255).join(" ")} rg`;

/** What draws the flag on a page, and what fills one with a colour. */
export const flagPage = `${fill(blue)} 0 0 64 48 re f ${fill(red)} 0 24 32 24 re f`;
export const filledPage = (hex) => `${fill(hex)} 0 0 64 48 re f`;

export const stream = (content, fields = "") =>
  `<< /Length ${content.length} ${fields} >>\nstream\n${content}\nendstream`;

/** A PDF of 64×48 point pages. `objects` are numbered from 3, and `page` goes into each page. */
export function pdf(contents, { page = "", trailer = "", objects = [] } = {}) {
  const numberOf = (index) => 3 + objects.length + 2 * index;
  const kids = contents.map((_, index) => `${numberOf(index)} 0 R`).join(" ");
  const all = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /MediaBox [0 0 64 48] /Count ${contents.length} /Kids [${kids}] >>`,
    ...objects,
    ...contents.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /Contents ${numberOf(index) + 1} 0 R ${page} >>`,
      stream(content),
    ]),
  ];
  let text = "%PDF-1.7\n";
  let table = `xref\n0 ${all.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of all.entries()) {
    table += `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${all.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${text.length}`;
  return Buffer.from(`${text}${table}${end}\n%%EOF\n`, "latin1");
}
