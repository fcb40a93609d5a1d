import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { connectClient, exampleImage } from "../e2e/rig.ts";
import { scratchContext } from "../scratch.ts";

async function start() {
  const { cwd, dataDir } = scratchContext();
  const connection = await connectClient(dataDir, cwd);
  onTestFinished(() => connection.client.close());
  return { ...connection, dataDir };
}

test("one tool is listed, with a schema that every host keeps", async () => {
  const { tools } = await (await start()).client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["ds_vision"]);
  const { inputSchema } = tools[0];
  expect(Buffer.byteLength(JSON.stringify(inputSchema))).toBeLessThan(5000);
  expect(JSON.stringify(inputSchema)).not.toMatch(/anyOf|oneOf|prefixItems|\$ref/);
  for (const field of Object.values(inputSchema.properties)) {
    expect(field).toMatchObject({
      type: expect.any(String),
      description: expect.stringMatching(/./),
    });
    if (field.enum) expect(field.type).toBe("string");
    if (field.type === "array") expect(field.items.type).toBeTypeOf("string");
  }
});

test("with no browser a question is an error that names the command, and opens none", async () => {
  const { callTool, dataDir } = await start();
  const { isError, content, structuredContent } = await callTool({
    inputs: exampleImage,
    objective: "What?",
  });
  expect(isError).toBe(true);
  expect(content).toEqual([{ type: "text", text: JSON.stringify(structuredContent) }]);
  expect(structuredContent.error).toMatchObject({
    code: "BROWSER_NOT_RUNNING",
    manual_action: expect.stringContaining("ds-vision browser --detach"),
  });
  expect(existsSync(join(dataDir, "browser-profile"))).toBe(false);
});

test("a method that hosts probe for is not found, and a tool that is not listed is refused", async () => {
  const { client } = await start();
  await expect(client.request({ method: "server/discover" }, z.object({}))).rejects.toMatchObject({
    code: -32601,
  });
  for (const name of ["ds_vision_gui", "see"]) {
    await expect(client.callTool({ name, arguments: {} })).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining(name),
    });
  }
});
