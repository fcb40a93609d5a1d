import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSettings, saveSettings } from "../../bridge/dsh/settings.ts";
import { readConfig } from "../../bridge/store/config.ts";
import { write } from "../install/agents/account.ts";
import { scratchFolder } from "../scratch.ts";

const mine = `{
  // slower at night
  "pace": { "burst": 2 },
  "routes": {
    "understand": [
      // the cheap one
      { "model": "a", "base_url": "https://a.test/v1", "api_key_env": "A_KEY", "headers": { "X-Team": "secret" } },
      "browser"
    ]
  }
}
`;
const added = {
  browser: false,
  model: "b",
  base_url: "https://b.test",
  form: "",
  hasKey: false,
  key: "sk-b",
};

async function openCard(text?) {
  const dataDir = scratchFolder();
  const path = join(dataDir, "config.json");
  if (text) write(path, text);
  const keys = new Map([["A_KEY", "sk-a"]]);
  const credentials = {
    resolve: async (name) => keys.has(name) && { value: keys.get(name) },
    set: async (name, value) => void keys.set(name, value),
    unset: async (name) => void keys.delete(name),
  };
  const read = () => readSettings(dataDir, credentials);
  async function edit(change) {
    const card = await read();
    change(card);
    await saveSettings(card, dataDir, credentials);
    return readConfig(dataDir);
  }
  return { path, keys, read, edit, text: () => readFileSync(path, "utf8") };
}

test("the page is told that there is a key, and is given no secret", async () => {
  const card = await (await openCard(mine)).read();
  expect(card.routes.understand).toMatchObject([{ model: "a", hasKey: true }, { browser: true }]);
  expect(JSON.stringify(card)).not.toMatch(/sk-a|secret/);
});

test("a save changes only what was edited", async () => {
  const { edit, text } = await openCard(mine);
  await edit(() => {});
  expect(text()).toBe(mine);
  await edit(({ routes }) => (routes.understand[0].model = "z"));
  expect(text()).toBe(mine.replace('"model": "a"', '"model": "z"'));
});

test("a moved route keeps the fields that the card does not show", async () => {
  const { edit } = await openCard(mine);
  const { routes } = await edit((card) => card.routes.understand.reverse());
  expect(routes.understand).toMatchObject([
    "browser",
    { api_key_env: "A_KEY", headers: { "X-Team": "secret" } },
  ]);
});

test("a key goes to dsh's credentials, and leaves them with its route", async () => {
  const { edit, keys, text } = await openCard();
  const { routes, gui } = await edit((card) => {
    card.routes.generate.push(added);
    Object.assign(card.gui, { enabled: true, allowed_hosts: [] });
  });
  expect(keys.get(routes.generate[0].api_key_env)).toBe("sk-b");
  expect(text()).not.toContain("sk-b");
  expect(gui).toMatchObject({ enabled: true, allowed_hosts: [] });
  expect((await edit((card) => card.routes.generate.pop())).routes.generate).toBeUndefined();
  expect([...keys.keys()]).toEqual(["A_KEY"]);
});

test("a key and headers do not follow a route to another host", async () => {
  const { edit, text } = await openCard(mine);
  await edit(({ routes }) => (routes.understand[0].base_url = "https://a.test/v2"));
  expect(text()).toContain("A_KEY");
  await edit(({ routes }) => (routes.understand[0].base_url = "https://b.test/v2"));
  expect(text()).not.toMatch(/A_KEY|secret/);
});

test.each([
  ["a wrong address", { base_url: "b.test" }, "base_url"],
  ["a key with a space", { key: "sk b" }, "no key has"],
])("%s writes nothing", async (_, fields, problem) => {
  const { edit, keys, text } = await openCard(mine);
  await expect(edit(({ routes }) => routes.locate.push({ ...added, ...fields }))).rejects.toThrow(
    problem,
  );
  expect([text(), keys.size]).toEqual([mine, 1]);
});

test("a file that was edited meanwhile is not overwritten", async () => {
  const { edit, path, text } = await openCard(mine);
  const saving = edit(({ routes }) => {
    routes.understand.pop();
    write(path, "{}");
  });
  await expect(saving).rejects.toThrow("has changed");
  expect(text()).toBe("{}");
});
