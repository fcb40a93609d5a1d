import { framesIn, ledger } from "../actions/video/ledgers.ts";
import { block, blockBox } from "./inputs.ts";

const written = JSON.stringify([blockBox.map((edge) => Math.round(edge * 999))]);
const idOf = (index) => `media_id=media_${String(index + 1).padStart(3, "0")}`;
async function several(count, make) {
  const made = [];
  while (made.length < count) made.push(await make(made.length));
  return made;
}
const isRead = ({ consensus }) =>
  consensus.claims.some(({ text_check }) => text_check?.verdict === "supported");

/** Twelve quotations that local reading has to check, shared among the images, and a box. */
const quoting =
  (size, { images = 1, ...fields } = {}) =>
  async (files) => {
    const shots = await several(images, () => files.shoot(files.page() + block, size));
    const quotations = shots.flatMap(({ lines }, index) =>
      [...new Set<string>(lines)]
        .filter((line) => line.length > 5)
        .slice(0, Math.ceil(12 / images))
        .map((line) => `visible_fact: ${idOf(index)}; there is the text "${line}"`),
    );
    const box = `image_candidate: ${idOf(0)}; a red block ${written}`;
    return {
      request: { inputs: shots.map(({ path }) => path), ...fields },
      reply: () => ["answer: a web page", ...quotations, box].join("\n"),
      holds: isRead,
    };
  };

const region = (size) => async (files) => {
  const { path, lines } = await files.shoot(files.prose(24), size);
  return {
    request: { inputs: [path], options: { region: "0,0,0.5,0.5" } },
    reply: () => `answer: a list\nvisible_fact: the first line is "${lines[0]}"`,
    holds: isRead,
  };
};

const transcript = (size, count) => async (files) => {
  const { path, lines } = await files.shoot(files.prose(count), size);
  return {
    request: { inputs: [path], objective: "Transcribe this.", scenario: "ocr", rounds: "auto" },
    reply: () => lines.map((line) => `text: ${line}`).join("\n"),
    holds: ({ answer_status }) => answer_status === "confirmed",
  };
};

const pages = (total, first, last) => async (files) => ({
  request: { inputs: [await files.pdf(total)], options: { pages: `${first}-${last}` } },
  reply: () => `answer: a book\nvisible_fact: ${idOf(0)}; the heading is "Chapter ${first}"`,
  holds: (full) => isRead(full) && full.evidence_packet.media.length === last - first + 1,
});

const compare = (size) => async (files) => {
  const html = files.page();
  const shots = [await files.shoot(html, size), await files.shoot(html + block, size)];
  return {
    request: { action: "compare", inputs: shots.map(({ path }) => path) },
    reply: () => `answer: a block\nvisible_fact: ${idOf(1)}; a block is new ${written}`,
    holds: ({ differences }) => differences[0].regions.some(({ explained }) => explained),
  };
};

const ground = (size) => async (files) => {
  const { path } = await files.shoot(files.page() + block, size);
  return {
    request: { action: "ground", inputs: [path], objective: "the red block" },
    reply: () => `answer: found\nimage_candidate: the red block ${written}`,
    holds: (_, { found }) => found,
  };
};

async function frames(files) {
  const frame = async (n) => ({
    frame_index: n,
    capture_pts_seconds: 1.5 * n,
    source: (await files.shoot(`<h1>Step ${n}</h1>${files.prose(12)}`)).path,
  });
  return {
    request: { action: "video", execute: true, manifest: { frames: await several(5, frame) } },
    reply: ({ prompt }) => ledger(framesIn(prompt), (n) => `TEXT=Step ${n}`),
    holds: (_, { batches }) => batches[0].result.final_text.includes("Step 4"),
  };
}

/** A box on every photo, so that each is decoded again for its pixel check. */
const photos = async (files) => ({
  request: { inputs: await files.photos(50), rounds: "auto" },
  reply: ({ prompt }) =>
    [...new Set<string>(prompt.match(/media_\d+\b/g))]
      .map((id) => `image_candidate: media_id=${id}; a stone [[400,400,500,500]]`)
      .join("\n"),
  holds: ({ consensus }) => consensus.claims.length >= 50,
});

const twoLooks = { rounds: "auto" };
const atMost = 1.06;

/**
 * `make(files)` gives a request, by default for one look; the model's reply; and `holds`, a check of
 * the full result and the one returned. `runs` counts those through MCP and on the command line.
 */
// prettier-ignore
export const questionCases = [
  { name: "1080p, quoted text, one look", make: quoting("1080p"), runs: [3, 1], atMost },
  { name: "1080p, quoted text, two looks", make: quoting("1080p", twoLooks), sends: 2, runs: [1, 1], atMost },
  { name: "1080p, quoted text, two looks on an API route", make: quoting("1080p", twoLooks), sends: 2, route: "API", runs: [1, 1], atMost },
  { name: "4K in tiles, quoted text", make: quoting("4K"), runs: [3, 1], atMost },
  { name: "ten 1080p images, quoted text", make: quoting("1080p", { images: 10 }), runs: [1, 1], atMost },
  { name: "a region of 1080p", make: region("1080p"), runs: [1, 1] },
  { name: "a region of 4K", make: region("4K"), runs: [1, 1] },
  { name: "a transcript of 6 lines in one send, 1080p", make: transcript("1080p", 6), runs: [1, 1] },
  { name: "a transcript of 24 lines in one send, 4K", make: transcript("4K", 24), runs: [1, 1] },
  { name: "ten pages of a PDF of 200", make: pages(200, 101, 110), runs: [1, 1] },
  { name: "compare, 1080p", make: compare("1080p"), runs: [1, 0], atMost },
  { name: "compare, 4K", make: compare("4K"), runs: [1, 0] },
  { name: "ground, 4K", make: ground("4K"), runs: [1, 0] },
  { name: "video, five 1080p frames", make: frames, runs: [1, 0] },
  { name: "fifty 12-megapixel photos, two looks", make: photos, sends: 4, runs: [1, 0], atMost: 1.3 },
];
