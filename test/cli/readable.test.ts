import { expect, test } from "vitest";
import { readable } from "../../bridge/cli/readable.ts";

test("a person reads the answer, its status and its cost, and nothing that is empty", () => {
  const result = {
    action: "analyze",
    status: "completed",
    answer: "Yes",
    answer_status: "confirmed",
    final_text: "confirmed:\n- the box is ticked\n",
    measured: undefined,
    warnings: [],
    sends: 2,
    session_id: "s",
  };
  expect(readable(result)).toBe(
    "Yes\n(confirmed)\n\nconfirmed:\n- the box is ticked\n\nsends: 2 · s",
  );
});

test("each item of a measurement takes one line", () => {
  const lines = [{ text: "Pay", box_px: [1, 2, 30, 14] }];
  expect(readable({ action: "measure", bbox: [0, 0, 9, 9], lines })).toBe(
    "bbox: [0, 0, 9, 9]\nlines:\n  - {text: Pay, box_px: [1, 2, 30, 14]}",
  );
});
