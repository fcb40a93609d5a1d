import sharp from "sharp";

const words = "order total invoice shipped pending 2041 $18.50 customer address export".split(" ");

/** A page full of small text, as raw RGB. `extra` is SVG drawn in the free band at the top. */
export function screen(width, height, extra = "") {
  const rows = Array.from({ length: Math.floor((height - 80) / 22) }, (_, row) => {
    const text = Array.from({ length: width / 64 }, (_, at) => words[(row * 7 + at * at) % 10]);
    const stripe = `<rect y="${80 + row * 22}" width="100%" height="22" fill="${row % 2 ? "#fff" : "#eef2f7"}"/>`;
    const fill = ["#111", "#1a56db", "#c81e1e", "#666"][row % 4];
    return `${stripe}<text x="12" y="${96 + row * 22}" font-size="13" fill="${fill}">${text.join(" ")}</text>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif">
    <rect width="100%" height="100%" fill="#fff"/>${rows.join("")}${extra}</svg>`;
  return sharp(Buffer.from(svg)).removeAlpha().raw().toBuffer();
}

/** SVG for a label that ends in one 12 px digit. */
export function counter(digit, ink = "#111", paper = "#fff") {
  return `<rect x="20" y="10" width="200" height="60" fill="${paper}"/>
    <text x="41" y="45" font-size="12" fill="${ink}">Items: 1${digit}</text>`;
}
