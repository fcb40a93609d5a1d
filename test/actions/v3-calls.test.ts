import { describe, expect, test } from "vitest";
import { hasReference, readReference } from "../reference.ts";
import { scriptedEngine } from "../scripted-engine.ts";

const anyText = (_, value) => (value === "<string>" ? expect.any(String) : value);
const calls = hasReference ? JSON.parse(readReference("contract/v3-calls.json"), anyText) : [];

describe.skipIf(!hasReference)("calls recorded from V3", () => {
  test.for(calls)("$name", async ({ request, result, error }) => {
    const engine = scriptedEngine(() => "");
    const outcome = await engine.call(request);
    expect(outcome).toMatchObject(error ? { error: { code: error } } : result);
    expect(outcome.error?.code).not.toBe("DS_VISION_ERROR");
    expect(engine.asked).toEqual([]);
  });
});
