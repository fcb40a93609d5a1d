import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { manualActions } from "../../../shared/errors.ts";

const skill = readFileSync(new URL("../../../skill/ds-vision/SKILL.md", import.meta.url), "utf8");

test("agents read the whole description, though it holds a # that YAML takes for a comment", () => {
  const { name, description } = parse(skill.split("---")[1]);
  expect(name).toBe("ds-vision");
  expect(description).toContain("[Image #1]");
  expect(description.length).toBeLessThanOrEqual(1024);
});

test("the error codes that the skill names exist", () => {
  const codes = skill.match(/(?<=`)[A-Z]+_[A-Z_]+(?=`)/g);
  expect(Object.keys(manualActions)).toEqual(expect.arrayContaining(codes!));
});
