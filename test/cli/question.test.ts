import { expect, test } from "vitest";
import { questionRequest } from "../../bridge/cli/question.ts";

test.each([
  [
    ["a.png", "Is logo.png shown?"],
    {},
    { action: "analyze", inputs: ["a.png"], objective: "Is logo.png shown?" },
  ],
  [["a.png", "b.png"], {}, { inputs: ["a.png", "b.png"] }],
  [
    ["a.png"],
    { goal: "Read it", scenario: "ocr", votes: "1" },
    { objective: "Read it", scenario: "ocr", rounds: "1" },
  ],
  [
    ["a.png", "b.png", "What moved?"],
    { stitch: true, votes: "3" },
    { action: "compare", rounds: "auto", options: { stitch: true } },
  ],
  [["a.png", "mistyped name.png"], {}, { inputs: ["a.png", "mistyped name.png"] }],
  [["a.png", "What is wrong in a.png"], {}, { objective: "What is wrong in a.png" }],
  [["a.png", "clipboard"], { compare: true }, { inputs: ["a.png", "clipboard"] }],
  [["clip.MP4", "What is shown?"], {}, { action: "video", input: "clip.MP4", execute: true }],
  [[], { health: true }, { action: "health" }],
  [[], { calibrate: true }, { action: "calibrate", operation: "pick" }],
])("%j with %j is the request %j", (words, flags, request) => {
  expect(questionRequest(words, flags)).toMatchObject(request);
});
