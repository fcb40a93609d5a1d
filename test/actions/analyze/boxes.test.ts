import { statSync } from "node:fs";
import sharp from "sharp";
import { overlapOf } from "../../../bridge/image/pixels/box.ts";
import { describe, expect, test } from "vitest";
import {
  candidatesIn,
  codes,
  detailedEngine,
  rounds,
  statements,
  warningOf,
} from "../../rounds/model.ts";
import { apart, button, draw, findRed, page, pages, written } from "../../rounds/pictures.ts";
import { configured, serve } from "../../routes/configured.ts";
import { completion } from "../../routes/loopback.ts";

const objective = "Where is the button?";

async function about(text, request = {}) {
  const engine = detailedEngine(() => text);
  const inputs = await page(engine.cwd);
  return { ...engine, result: await engine.call({ inputs, objective, ...request }) };
}

describe("pixel checks", () => {
  test("a rough box is fitted to real edges, beside the model's own numbers", async () => {
    const rough = written([208, 114, 371, 166]);
    const { result } = await about(`image_candidate: the blue button ${rough}`);
    expect(result.consensus.claims).toMatchObject([
      {
        status: "confirmed",
        coordinate: JSON.parse(rough)[0],
        box_px: button,
        pixel_check: { verdict: "supported", color: "#1565d8" },
      },
    ]);
  });

  test.each([
    ["the wrong colour", `the button is red ${written(button)}`],
    ["an empty place", `the Save button ${written([500, 400, 660, 450])}`],
  ])("two rounds that agree on %s confirm neither it nor their headline", async (_, claim) => {
    const { result } = await about(`answer: yes\nvisible_fact: ${claim}`);
    expect(result.consensus.claims).toMatchObject([
      { status: "unresolved", pixel_check: { verdict: "contradicted" } },
    ]);
    expect(result.answer_status).toBe("unresolved");
    expect(result.final_text).not.toMatch(/(?<!un)confirmed/i);
    expect(codes(result)).toContain("PIXELS_CONTRADICT");
  });

  test("a path comes back in pixels too", async () => {
    const { result } = await about("image_candidate: the route [[0,0],[500,500],[999,999]]");
    expect(result.consensus.claims[0].point_px).toEqual([
      [0, 0],
      [400, 300],
      [800, 600],
    ]);
  });

  test("a box that names none of several images gets no pixels", async () => {
    const engine = detailedEngine(() => "image_candidate: the bar [[80,110,170,440]]");
    const result = await engine.call({ inputs: await pages(engine.cwd, 2), objective });
    const [claim] = result.consensus.claims;
    expect(claim.pixel_check.verdict).toBe("inconclusive");
    expect(claim).not.toHaveProperty("box_px");
  });

  test("a claim about an image that was not sent is never confirmed", async () => {
    const engine = detailedEngine(() => "visible_fact: media_id=media_003; the bar is black");
    const result = await engine.call({ inputs: await pages(engine.cwd, 2), objective });
    expect(statements(result, "unresolved")).toEqual(["the bar is black"]);
    expect(warningOf(result, "CLAIM_MISPLACED")).toContain("media_003");
  });

  test("annotate writes the numbered boxes into the run's folder", async () => {
    const text = `image_candidate: the button ${written(button)}`;
    const { result } = await about(text, { options: { annotate: true } });
    const [{ path, boxes }] = result.annotations;
    expect(boxes).toEqual([{ number: 1, label: "the button", status: "confirmed" }]);
    expect(path).toContain(result.run_id);
    expect(statSync(path).size).toBeGreaterThan(0);
  });
});

describe("points and other ways to say a place", () => {
  test.each([
    ["the button is red [[350,241]]", "unresolved"],
    ["the button is blue [[350,241]]", "confirmed"],
    ["the Save button [[800,850]]", "unresolved"],
    [`the fill is rgb(220, 38, 38) ${written(button)}`, "unresolved"],
    [`the fill is rgb(21, 101, 216) ${written(button)}`, "confirmed"],
    [`this area is empty ${written([190, 110, 370, 180])}`, "unresolved"],
    [`this area is empty ${written([500, 400, 660, 450])}`, "confirmed"],
    ["the page is blank", "needs_arbitration"],
    ["the button [[1100,100,1300,160]]", "unresolved"],
  ])("%j is %s", async (claim, status) => {
    const { result } = await about(`image_candidate: ${claim}`);
    expect(result.consensus.claims).toMatchObject([{ status }]);
  });

  test("with a region the model sees only that part, and places are still the whole image's", async () => {
    const mark = [600, 400, 660, 430];
    const engine = detailedEngine(
      async ({ images }) => `image_candidate: the mark ${await findRed(images[0].bytes)}`,
    );
    const inputs = await page(engine.cwd, "page.png", [...mark, "#f00"]);
    const ask = (options) => engine.call({ inputs, objective, options });
    const [claim] = (await ask({ region: "0.5,0.5,1,1" })).consensus.claims;
    expect(claim).toMatchObject({ box_px: mark, status: "confirmed" });
    expect(apart(claim.coordinate, JSON.parse(written(mark))[0])).toBeLessThanOrEqual(1);
    expect(await findRed(engine.asked[0].images[0].bytes)).not.toBe(written(mark));
    expect(await ask({ region: [0, 300, 300, 600], unit: "px" })).toMatchObject({ sends: 0 });
    expect((await ask({ region: [0, 300, 300, 600] })).error.message).toContain("options.region");
  });

  test("a model that writes y first is asked so, and read so", async () => {
    const [[x1, y1, x2, y2]] = JSON.parse(written(button));
    const model = await serve(
      () => completion(`image_candidate: the button [[${y1},${x1},${y2},${x2}]]`),
      { model: "gemini-2.5-flash" },
    );
    const { call, cwd } = configured({ routes: { understand: [model.entry] } });
    const result = await call({ inputs: await page(cwd), objective, rounds: 1 });
    expect(result.places).toEqual([{ statement: "the button", box_px: button }]);
    expect(JSON.stringify(model.requests)).toContain("[[y1,x1,y2,x2]]");
  });
});

describe("measurements", () => {
  test("the color scenario gives the pixels' colours", async () => {
    const { result } = await about("visible_fact: the button is blue", { scenario: "color" });
    expect(result.measured[0].colors.map(({ hex }) => hex)).toEqual(["#ffffff", "#1565d8"]);
  });
});

describe("tiles", () => {
  const mark = [300, 6100, 380, 6130];
  const tallPage = (folder) => draw(folder, "tall.png", 900, 9000, [...mark, "#f00"]);
  const idsIn = (prompt: string) => [...new Set(prompt.match(/media_001(?:_t\d+)?/g))];

  test("a box on a tile comes back in the original's pixels", async () => {
    const engine = detailedEngine(async ({ prompt, images }) => {
      const boxes = await Promise.all(images.map(({ bytes }) => findRed(bytes)));
      const tile = boxes.findLastIndex(Boolean);
      return `image_candidate: media_id=${idsIn(prompt)[tile]}; the red mark ${boxes[tile]}`;
    });
    const result = await engine.call({ inputs: await tallPage(engine.cwd), objective, rounds: 1 });
    const [claim] = result.consensus.claims;
    expect(engine.asked[0].images.length).toBeGreaterThan(2);
    expect(claim).toMatchObject({ media_id: "media_001", box_px: mark });
    expect(apart(claim.coordinate, JSON.parse(written(mark, 900, 9000))[0])).toBeLessThanOrEqual(1);
  });

  test("a headline and a correction on a tile are moved to the original too", async () => {
    const onTile = "media_id=media_001_t2; the mark [[100,0,200,100]]";
    const answers = [`answer: ${onTile}\nimage_candidate: ${onTile}`, `answer: ${onTile}`];
    const third = "C1: corrected; media_id=media_001_t1; the sign [[100,0,200,100]]";
    const engine = detailedEngine((_, index) => answers[index] ?? third);
    const result = await engine.call({ inputs: await tallPage(engine.cwd), objective, rounds: 2 });
    const [first, correction] = result.consensus.claims;
    expect(result.answer).toBe(`the mark ${JSON.stringify([first.coordinate])}`);
    expect(first.coordinate[1]).toBeGreaterThan(100);
    const [shown] = JSON.parse(candidatesIn(engine.asked[2].prompt)[0][1].match(/\[\[.*/)[0]);
    expect(apart(shown, first.coordinate)).toBeLessThanOrEqual(1);
    expect(correction).toMatchObject({ media_id: "media_001", status: "unresolved" });
    expect(correction.coordinate[3]).toBeLessThan(50);
    expect(result.final_text).toContain(`- the sign box_px=[${correction.box_px}]`);
  });

  test("two rounds that box neighbouring rows of a long page confirm neither", async () => {
    const claim = (box) => `image_candidate: media_id=media_001_t2; the Delete link ${box}`;
    const engine = detailedEngine(
      rounds(claim("[[300,500,400,512]]"), claim("[[300,520,400,532]]")),
    );
    const rows = Array.from({ length: 300 }, (_, row) => [
      270,
      row * 30,
      360,
      row * 30 + 20,
      "#333",
    ]);
    const inputs = await draw(engine.cwd, "rows.png", 900, 9000, ...rows);
    expect(statements(await engine.call({ inputs, objective }), "confirmed")).toEqual([]);
  });

  test("lines that two tiles share appear once, and other repeats stay", async () => {
    const read = (tile, ...lines) =>
      lines.map((line) => `visible_fact: media_id=media_001_t${tile}; ${line}`).join("\n");
    const text = [
      read(1, 'line 1 reads "Total"', 'line 2 reads "Tax"', 'line 3 reads "Tip"'),
      read(2, 'line 4 reads "Tax"', 'line 5 reads "Tip"', 'line 6 reads "Total"'),
    ].join("\n");
    const engine = detailedEngine(() => text);
    const inputs = await tallPage(engine.cwd);
    const result = await engine.call({ inputs, objective: "Read it", scenario: "ocr" });
    const quoted = statements(result, "confirmed").map((line) => line.split('"')[1]);
    expect(quoted).toEqual(["Total", "Tax", "Tip", "Total"]);
  });

  test("tiles give way, with a warning, before they cost another send", async () => {
    const engine = detailedEngine(() => "visible_fact: the page is long", { images: 2 });
    const path = await tallPage(engine.cwd);
    const result = await engine.call({ inputs: [path, path], objective, rounds: 1 });
    expect(engine.asked.map(({ images }) => images.length)).toEqual([2]);
    expect(codes(result)).toEqual(["IMAGE_DOWNSCALED"]);
  });
});

describe("compare", () => {
  const badge = [600, 40, 660, 80];
  const footer = [100, 500, 300, 540];

  async function compare(model, request = {}) {
    const engine = detailedEngine(model);
    const inputs = [
      await page(engine.cwd, "before.png"),
      await page(engine.cwd, "after.png", [...badge, "#f00"], [...footer, "#ececec"]),
    ];
    const call = { action: "compare", inputs, objective: "What changed?", ...request };
    return { ...engine, result: await engine.call(call) };
  }

  test("the model is given the changed regions, and one that it skips is reported", async () => {
    const text = `visible_fact: media_id=media_002; a red badge is there ${written(badge)}`;
    const { result, asked } = await compare(() => text);
    for (const box of [badge, footer]) expect(asked[0].prompt).toContain(written(box).slice(1, -1));
    expect(result).toMatchObject({ action: "compare", stage: "inspect" });
    expect(result.differences).toMatchObject([
      {
        media_id: "media_002",
        against: "media_001",
        regions: [
          { box_px: footer, explained: false },
          { box_px: badge, explained: true },
        ],
      },
    ]);
    expect(warningOf(result, "UNEXPLAINED_CHANGE")).toContain(JSON.stringify([footer]));
  });

  test("a box around the whole page explains no region", async () => {
    const { result } = await compare(
      () => "visible_fact: media_id=media_002; it differs [[0,0,999,999]]",
    );
    expect(result.differences[0].regions.map(({ explained }) => explained)).toEqual([false, false]);
  });

  test("identical images are called so, and those of another size are measured too", async () => {
    const engine = detailedEngine(() => "visible_fact: they are alike");
    const same = await page(engine.cwd);
    const inputs = [same, same, ...(await pages(engine.cwd, 1))];
    const result = await engine.call({ action: "compare", inputs, objective: "What changed?" });
    expect(result.differences).toMatchObject([
      { changed_ratio: 0, regions: [] },
      { changed_ratio: expect.any(Number) },
    ]);
    expect(codes(result)).toContain("IMAGES_IDENTICAL");
  });

  test.each([
    ["nothing has changed", "unresolved"],
    ["the two images are identical", "unresolved"],
    ["两张图没有任何差异", "unresolved"],
    ["both render without a regression", "needs_arbitration"],
    [`the badge is unchanged ${written(badge)}`, "unresolved"],
    [`the button is unchanged ${written(button)}`, "confirmed"],
    [`the button became larger ${written(button)}`, "unresolved"],
    [`the corner became green ${written(badge)}`, "unresolved"],
    [`the corner became red ${written(badge)}`, "confirmed"],
    [`the Buy now button is blue ${written(button)}`, "confirmed"],
  ])("%j is %s", async (claim, status) => {
    const { result } = await compare(() => `visible_fact: media_id=media_002; ${claim}`);
    expect(result.consensus.claims).toMatchObject([{ status }]);
  });

  test.each([
    ["Did anything change?", "no"],
    ["What changed?", "The images are identical."],
  ])("%j is not confirmed as %j", async (objective, answer) => {
    const text = `answer: ${answer}\nvisible_fact: media_id=media_002; the button is blue`;
    expect((await compare(() => text, { objective })).result.answer_status).toBe("unresolved");
  });

  test("a change has its box in both images, although one of them has nothing there", async () => {
    const { result } = await compare(() => `visible_fact: a badge was added ${written(badge)}`);
    const [claim] = result.consensus.claims;
    expect(claim).toMatchObject({
      status: "confirmed",
      media_id: "media_002",
      in_other_image: { media_id: "media_001" },
    });
    expect(apart(claim.box_px, badge)).toBeLessThanOrEqual(1);
    expect(overlapOf(claim.in_other_image.box_px, badge)).toBeGreaterThan(0);
  });

  test("a claim that names one image in its own words is about that image", async () => {
    const { result } = await compare(
      () => `visible_fact: media_002 has a red badge ${written(badge)}`,
    );
    expect(result.consensus.claims).toMatchObject([
      { media_id: "media_002", box_px: badge, status: "confirmed" },
    ]);
  });

  test("that something moved explains no other change there", async () => {
    const { result } = await compare(
      () => `visible_fact: media_id=media_002; the corner moved down ${written(badge)}`,
    );
    expect(result.differences[0].regions.map(({ explained }) => explained)).toEqual([false, false]);
  });

  test("an identical pair is answered from the pixels", async () => {
    const engine = detailedEngine(() => "answer: the button turned red");
    const inputs = [await page(engine.cwd), await page(engine.cwd, "copy.png")];
    expect(
      await engine.call({ action: "compare", inputs, objective: "What changed?" }),
    ).toMatchObject({
      answer: "The images are identical in every pixel.",
      answer_status: "confirmed",
      sends: 0,
    });
  });

  const stitched = { options: { stitch: true } };

  test("a box on the stitched picture comes back in its own image's space", async () => {
    const model = async ({ images }) =>
      `image_candidate: a red badge ${await findRed(images[0].bytes)}`;
    const { result, asked } = await compare(model, stitched);
    expect(asked[0].images).toHaveLength(1);
    expect((await sharp(asked[0].images[0].bytes).metadata()).width).toBeGreaterThan(1600);
    const [claim] = result.consensus.claims;
    expect(claim).toMatchObject({ media_id: "media_002", box_px: badge, status: "confirmed" });
    expect(apart(claim.coordinate, JSON.parse(written(badge))[0])).toBeLessThanOrEqual(2);
  });

  test("the notes and the third round use the stitched picture's coordinates", async () => {
    let seen;
    const model = async ({ images }, index) => {
      seen ??= await findRed(images[0].bytes);
      return [`image_candidate: a red badge ${seen}`, "visible_fact: the page is white", ""][index];
    };
    const { asked } = await compare(model, { ...stitched, rounds: 2 });
    const nearSeen = (text) =>
      [...text.matchAll(/\[\d+,\d+,\d+,\d+\]/g)].some(
        ([box]) => apart(JSON.parse(box), JSON.parse(seen)[0]) <= 1,
      );
    expect(nearSeen(asked[0].prompt)).toBe(true);
    expect(nearSeen(candidatesIn(asked[2].prompt).join())).toBe(true);
  });

  test("a box that lies on the other image than the one named is reported, not moved", async () => {
    const text = "image_candidate: media_id=media_002; a red badge [[100,200,200,300]]";
    const { result } = await compare(() => text, stitched);
    expect(result.consensus.claims[0]).not.toHaveProperty("coordinate");
    expect(result.consensus.claims[0].status).toBe("unresolved");
    expect(codes(result)).toContain("CLAIM_MISPLACED");
  });
});
