import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../../bridge/store/config.ts";
import { scratchFolder } from "../scratch.ts";

function read(content) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "config.json"), content);
  return readConfig(folder);
}

test("a BOM, CRLF, comments and trailing commas change nothing", async () => {
  const saved = '\uFEFF{\r\n  // slower\r\n  "pace": { "burst": 2, /* each */ },\r\n}\r\n';
  expect(await read(saved)).toEqual(await read('{"pace":{"burst":2}}'));
  expect((await read("")).pace).toMatchObject({ burst: 6, per_minute: 6, per_day: 300 });
});

test.each([
  ['{"pace":{"per_minute":"fast"}}', "pace.per_minute"],
  ['{"pace":{"perDay":5}}', "perDay"],
  ['{\n"detail": "full",\n"wait_s": 5o\n}', 'line 3 "wait_s"'],
  [Buffer.from("\uFEFF{}", "utf16le"), "UTF-8"],
])("the wrong file %s names %s", async (content, cause) => {
  await expect(read(content)).rejects.toMatchObject({
    code: "INVALID_CONFIG",
    message: expect.stringContaining(cause),
  });
});
