import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import english from "../../extension/public/_locales/en/messages.json" with { type: "json" };
import { manualActions } from "../../shared/errors.ts";

const root = join(import.meta.dirname, "../..");

/** The popup runs none of these. */
const otherCode =
  /^bridge\/(cli|install|mcp|socket|store|actions\/(?!analyze|compare|followup))|\/(ffmpeg|video[\w-]*)\.ts$/;

/** Words in capitals that are no warning, or one for an input or option that the popup never sends. */
const others = [
  "CONTENT_FILTER",
  "CONTEXT_LENGTH_EXCEEDED",
  "TEMPLATE_RESPONSE",
  "IMAGE_PARTLY_DRAWN",
  "SVG_PARTLY_DRAWN",
  "NOTHING_TO_ANNOTATE",
  "IMAGE_SCALED_WHEN_PASTED",
  "JOBS_STILL_RUNNING",
  "NEW_CONVERSATION",
];

function codesInSource() {
  const files = ["bridge", "extension/page", "extension/worker"]
    .flatMap((top) =>
      readdirSync(join(root, top), { recursive: true, encoding: "utf8" }).map(
        (at) => `${top}/${at}`,
      ),
    )
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".ts") && !otherCode.test(path));
  const source = files.map((path) => readFileSync(join(root, path), "utf8")).join();
  const words = source.match(/(?<=")[A-Z]{2,}(?:_[A-Z]+)+(?=")/g);
  const isWarning = (word) => !(word in manualActions || word.startsWith("DS_VISION_"));
  return new Set(words.filter((word) => isWarning(word) && !others.includes(word)));
}

// Another test holds the Chinese texts to the English ones.
test("the popup has a text for every warning that it can meet, and for no other", () => {
  const written = Object.keys(english).flatMap((key) => /^warning_([A-Z_]+)$/.exec(key)?.[1] ?? []);
  expect(written.toSorted()).toEqual([...codesInSource()].sort());
});
