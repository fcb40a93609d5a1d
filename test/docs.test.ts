// `npm run docs` rewrites the generated pages. Otherwise this fails when they have drifted.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { actions, extraTools } from "../bridge/engine/catalogue.ts";
import { commonFields } from "../bridge/engine/fields.ts";
import { describeFields } from "../bridge/engine/help.ts";
import { errorGroups } from "../shared/errors.ts";

const root = join(import.meta.dirname, "..");
const cell = (text) => text.replaceAll("|", "\\|").replace(/<(\w+)>/g, "&lt;$1&gt;");
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map(cell).join(" | ")} |`)
    .join("\n");
const page = (...parts) => `${parts.filter(Boolean).join("\n\n")}\n`;

function fieldTable(input) {
  const rows = describeFields(input).map((field) => [
    `\`${field.name}\``,
    `\`${field.type}\``,
    field.required
      ? "required"
      : field.default === undefined
        ? ""
        : `\`${JSON.stringify(field.default)}\``,
    field.description ?? "",
  ]);
  return rows.length > 0 && table(["field", "type", "default", "meaning"], rows);
}

function section({ name, description, input }, example) {
  return page(
    `## ${name}`,
    description,
    fieldTable(input),
    `\`\`\`json\n${JSON.stringify(example)}\n\`\`\``,
  ).trimEnd();
}

test("docs/tool.md is what the action definitions say", async () => {
  await expect(
    page(
      "# The `ds_vision` tool",
      "<!-- Generated from the action definitions by `npm run docs`. -->",
      "`action` picks one of the sections below, and defaults to `analyze`. [Results](results.md) covers errors, job handles and pages. Every action takes these fields:",
      fieldTable(commonFields),
      ...actions.map((action) => section(action, { action: action.name, ...action.example })),
      "# Opt-in tools",
      "These are tools of their own, listed only when `config.json` enables them.",
      ...extraTools.map(({ tool }) => section(tool, tool.example)),
    ),
  ).toMatchFileSnapshot("../docs/tool.md");
});

test("docs/errors.md is what the error table says", async () => {
  await expect(
    page(
      "# Troubleshooting by error code",
      "<!-- Generated from the error table by `npm run docs`. -->",
      "Start with `ds-vision doctor`, which checks each link and names the first broken one. An error's `message` gives the cause, and its `manual_action` the next step: the one below, or a more exact one. If the site has been redesigned, see [the site](site.md#after-a-redesign).",
      ...Object.entries(errorGroups).flatMap(([title, codes]) => [
        `## ${title}`,
        table(
          ["code", "next step"],
          Object.entries(codes).map(([code, step]) => [`\`${code}\``, step]),
        ),
      ]),
    ),
  ).toMatchFileSnapshot("../docs/errors.md");
});

test("every link between the docs leads to a file", () => {
  const pages = [
    "README.md",
    "README.zh-CN.md",
    ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
  ];
  const broken = pages
    .filter((path) => path.endsWith(".md"))
    .flatMap((path) =>
      [...readFileSync(join(root, path), "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
        .filter(([, target]) => !existsSync(join(root, dirname(path), target)))
        .map(([, target]) => `${path}: ${target}`),
    );
  expect(broken).toEqual([]);
});
