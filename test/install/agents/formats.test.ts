import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { dshFormat } from "../../../bridge/install/agents/dsh-format.ts";
import { jsonFormat } from "../../../bridge/install/agents/json-format.ts";

const server = {
  command: "C:\\Program Files\\nodejs\\node.exe",
  args: ["C:\\Users\\李 雷\\ds-vision.mjs", "mcp"],
  env: { DS_VISION_DATA_DIR: 'a "b": #c', DISPLAY: ":0" },
};
const json = jsonFormat("mcpServers", (entry) => entry);
const settings = { seed: 6, numRuns: 300 };

function strictly(text) {
  const errors = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return value;
}

describe("JSON settings", () => {
  test.each([
    ["two spaces", '{\n  "mcpServers": {\n    "a": { "args": ["x", "y"] }\n  }\n}\n'],
    ["tabs and CRLF", '{\r\n\t"mcpServers": {\r\n\t\t"a": {}\r\n\t}\r\n}\r\n'],
    ["a comment after the last entry", '{\n  "mcpServers": {\n    "a": {} // on a\n  }\n}\n'],
    ["a trailing comma", '{\n  "mcpServers": {\n    "a": {}, // on a\n    // "b": {},\n  },\n}\n'],
    ["a comment and no entry", '{\n  "mcpServers": {\n    // none yet\n  }\n}\n'],
  ])("adding and removing gives back a file with %s, byte for byte", (_, text) => {
    const added = json.set(text, server);
    expect(strictly(added).mcpServers["ds-vision"]).toEqual(server);
    expect(json.remove(added)).toBe(text);
  });

  test("new lines follow the file's indentation and line breaks", () => {
    const added = json.set('{\r\n\t"theme": "dark"\r\n}\r\n', server);
    expect(added).toContain('\r\n\t\t"ds-vision": {\r\n\t\t\t"command"');
    expect(added).not.toMatch(/[^\r]\n/);
  });

  test.each(["", "\n", "// nothing yet", "/* a */\n"])("%j becomes a settings file", (text) => {
    const added = json.set(text, server);
    expect(strictly(added)).toEqual({ mcpServers: { "ds-vision": server } });
    expect(added).toContain(text.trim());
  });

  test("an update keeps what the user added to the entry", () => {
    const text = `{ "mcpServers": { "ds-vision": {
      "command": "old", "timeout": 300, // slow network
      "env": { "MY_KEY": "k", "DISPLAY": ":9" } } } }`;
    const updated = json.set(text, server);
    expect(json.read(updated)).toEqual({
      ...server,
      timeout: 300,
      env: { ...server.env, MY_KEY: "k" },
    });
    expect(updated).toContain("// slow network");
  });

  test.each([
    ['{\n "a": 1\n "b": 2 }', "CommaExpected on line 3"],
    ["[]", "its content is not an object"],
    ['{ "mcpServers": [] }', "mcpServers is not an object"],
    ['{ "mcpServers": {}, "mcpServers": {} }', '"mcpServers" twice'],
  ])("%j is refused", (text, problem) => {
    expect(() => json.set(text, server)).toThrow(problem);
  });

  test("in any layout, other entries and all comments outlast an update and a removal", () => {
    const gap = fc.constantFrom(
      "",
      " ",
      "\n",
      "\r\n  ",
      " /* note */ ",
      " // note\n",
      "// note\r\n\n",
    );
    const names = fc.shuffledSubarray(["a", "b", "ds-vision"]);
    const notes = (text) => text.split("note").length;
    const property = fc.property(
      names,
      fc.infiniteStream(gap),
      fc.boolean(),
      (keys, gaps, comma) => {
        const tokens = keys.flatMap((key) => [`"${key}":{"command":"x"}`, ","]);
        const text = [
          "{",
          '"mcpServers":',
          "{",
          ...tokens.slice(0, comma ? undefined : -1),
          "}",
          "}",
        ]
          .map((token) => token + gaps.next().value)
          .join("");
        const { "ds-vision": _, ...others } = strictly(text).mcpServers;

        const added = json.set(text, server);
        expect(strictly(added).mcpServers).toEqual({ ...others, "ds-vision": server });
        expect(json.set(added, server)).toBe(added);
        for (const removed of [json.remove(added), json.remove(text)]) {
          expect(strictly(removed).mcpServers).toEqual(others);
          expect(notes(removed)).toBe(notes(text));
        }
      },
    );
    fc.assert(property, settings);
  });
});

describe("dsh's patch file", () => {
  const row = { id: "ds-vision", name: "ds-vision", config: { env: server.env } };
  const mine = `# my patches\n- id: model # the default\n  config:\n    key: !!js process.env.KEY\n    list: [a, b]\n`;

  test.each([mine, mine.replaceAll("\n", "\r\n"), `${mine}\n# the end\n`])(
    "adding and removing keeps comments, tags and line breaks",
    (text) => {
      const added = dshFormat.set(text, server);
      expect(parseYaml(added, { logLevel: "error" })[1]).toEqual({ insert: [row] });
      expect(dshFormat.set(added, server)).toBe(added);
      expect(dshFormat.remove(added)).toBe(text);
    },
  );

  test.each(["", "[]\n", "# yours\n[]\n", "# yours\n"])("%j is a list before and after", (text) => {
    const added = dshFormat.set(text, server);
    expect(parseYaml(added)).toEqual([{ insert: [row] }]);
    const removed = dshFormat.remove(added);
    expect(parseYaml(removed)).toEqual([]);
    expect(removed.includes("# yours")).toBe(text.includes("# yours"));
  });

  test("a row among others is updated in place, and removed alone", () => {
    const text = `- insert:\n    - id: other\n    - id: ds-vision\n      config:\n        toolCallTimeoutMs: 9\n`;
    const updated = dshFormat.set(text, server);
    expect(updated).toMatch(/toolCallTimeoutMs: 9\b/);
    expect(dshFormat.read(updated)).toEqual({
      ...row,
      config: { ...row.config, toolCallTimeoutMs: "9" },
    });
    expect(dshFormat.remove(updated)).toBe("- insert:\n    - id: other\n");
  });

  test("the MCP row of version 4.0.0 becomes the plugin's, with the user's variable", () => {
    const env = { MY_KEY: "k", ...server.env };
    const config = { serverName: "ds-vision", transport: "stdio", ...server, env };
    const text = JSON.stringify([
      { insert: [{ ...row, name: "@deepseek-ai/dsh-mcp-client", config }] },
    ]);
    expect(dshFormat.read(dshFormat.set(text, server))).toEqual({ ...row, config: { env } });
  });

  test("a comment above our patch stays when the patch goes", () => {
    const text = "- id: a\n# - id: switched-off\n- insert:\n    - id: ds-vision\n- id: b\n";
    expect(dshFormat.remove(text)).toBe("- id: a\n# - id: switched-off\n- id: b\n");
  });

  test.each([
    ["- a: [", "not YAML"],
    ["insert: []", "not a list"],
    ["- insert:\n    - id: ds-vision\n      config: 1\n", "at config"],
  ])("%j is refused", (text, problem) => {
    expect(() => dshFormat.set(text, server)).toThrow(problem);
  });
});

test.each([
  ["JSON", json, ["{", "}", "[", "]", ",", ":", '"mcpServers"', '"ds-vision"', "//", "\n", "1"]],
  ["YAML", dshFormat, ["- ", "insert:", " id: ds-vision", "\n", "  ", "[", "]", "#", "---", "*a"]],
])("any text is either refused as %s or comes to hold the entry", (_, format, tokens) => {
  const text = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom(...tokens) }));
  const property = fc.property(text, (before) => {
    let after;
    try {
      after = format.set(before, server);
    } catch (error) {
      return /is not|twice|alias/.test(String(error));
    }
    return JSON.stringify(format.read(after)).includes("DS_VISION_DATA_DIR");
  });
  expect(fc.check(property, { ...settings, numRuns: 2000 }).counterexample).toBeNull();
});
