import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { describeServer } from "../../../bridge/install/agents/server.ts";
import { planSkill, planSkillRemoval } from "../../../bridge/install/agents/skill.ts";
import { manualActions } from "../../../shared/errors.ts";
import { scratchFolder } from "../../scratch.ts";
import { write } from "./account.ts";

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

const server = describeServer("/data", {}, "/bin/node");

async function installed() {
  const { path, apply } = await planSkill(
    scratchFolder(),
    describeServer("/data", {}, "/old/node"),
  );
  await apply!();
  return readFileSync(path, "utf8");
}
const released = () => readFileSync(new URL("skill-4.0.0.txt", import.meta.url), "utf8");

test.each([
  ["this version", installed],
  ["version 4.0.0", released],
])("a skill that %s wrote is updated or removed only until it is edited", async (_, original) => {
  async function fate(text) {
    const folder = scratchFolder();
    write(join(folder, "ds-vision/SKILL.md"), text);
    const plans = [await planSkill(folder, server), await planSkillRemoval(folder, "/data")];
    return plans.map((plan) => plan?.change);
  }
  const text = await original();
  expect(await fate(text)).toEqual(["update", "remove"]);
  for (const edited of [text.replace("image", "picture"), `${text}Always ask twice.\n`]) {
    expect(await fate(edited)).toEqual(["keep", "keep"]);
  }
});
