import { expect, test } from "vitest";
import { readable } from "../../bridge/cli/readable.ts";

test("a person reads the answer and its cost, and nothing of the fields that are empty", () => {
  const result = {
    final_text: "Yes",
    measured: undefined,
    sends: 2,
    sends_today: 5,
    session_id: "s",
  };
  expect(readable(result)).toBe("Yes\n\nsends: 2 (5 today) · s");
});
