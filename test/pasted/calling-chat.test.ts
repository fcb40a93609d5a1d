import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { claudeCodePastes } from "../../bridge/mcp/claude-code-chat.ts";
import { hooks } from "../../bridge/mcp/opencode-plugin.ts";
import { write } from "../install/agents/account.ts";
import { scratchFolder } from "../scratch.ts";

describe("Claude Code", () => {
  const image = (data) => ({ type: "image", source: { media_type: "image/png", data } });
  const user = (...content) => ({ type: "user", message: { content } });
  const asks = { type: "assistant", message: { content: [{ type: "tool_use", id: "call_0" }] } };
  const answered = (...content) => user({ type: "tool_result", tool_use_id: "call_0", content });
  const lines = (rows) =>
    rows
      .map((row, at) => ({ uuid: `r${at}`, parentUuid: at ? `r${at - 1}` : null, ...row }))
      .map((row) => `${JSON.stringify(row)}\n`);

  /** Chats of one project. Process 1 is in the chat `a`, and process 2 in `b`. */
  function project(chats) {
    const folder = scratchFolder();
    const pathOf = (id) => join(folder, "projects", "-app", `${id}.jsonl`);
    for (const [id, rows] of Object.entries(chats)) write(pathOf(id), lines(rows).join(""));
    write(join(folder, "sessions/1.json"), '{"sessionId":"a"}');
    write(join(folder, "sessions/2.json"), '{"sessionId":"b"}');
    async function read(pid, startedIn?, deadline = 0) {
      const env = { CLAUDE_CONFIG_DIR: folder, CLAUDE_CODE_SESSION_ID: startedIn };
      return (await claudeCodePastes("call_0", { pid, env }, deadline)).flat().map(({ id }) => id);
    }
    return { read, pathOf };
  }

  test("two chats in one folder, with calls of the same id, each get their own", async () => {
    const { read } = project({ a: [user(image("A")), asks], b: [user(image("B")), asks] });
    expect([await read(1), await read(2), await read(3, "b")]).toEqual([["A"], ["B"], ["B"]]);
    // After /clear, the variable still names the chat before.
    expect(await read(2, "a")).toEqual(["B"]);
  });

  test("a chat that is not waiting for the call is refused, and no other is tried", async () => {
    const { read } = project({
      a: [user(image("A")), asks, answered()],
      b: [user(image("B")), asks],
    });
    for (const [pid, startedIn] of [[1, "b"], [3, "a"], [3], [3, "../-app/b"]]) {
      await expect(read(pid, startedIn)).rejects.toThrow("not certain which chat");
    }
  });

  test("a call that is written late is waited for", async () => {
    const rows = [user(image("A")), asks, answered(), user(image("B")), asks];
    const { read, pathOf } = project({ a: rows.slice(0, 3) });
    const reading = read(1, undefined, Infinity);
    setTimeout(() => appendFileSync(pathOf("a"), lines(rows).slice(3).join("")), 30);
    expect(await reading).toEqual(["A", "B"]);
  });

  test("queued and compacted images count, and rewound ones and tools' do not", async () => {
    const { read } = project({
      a: [
        user(image("first")),
        user(image("rewound")),
        { ...answered(image("a tool's")), parentUuid: "r0" },
        { type: "system", parentUuid: null, logicalParentUuid: "r2" },
        { type: "attachment", attachment: { prompt: [image("queued")] } },
        asks,
      ],
    });
    expect(await read(1)).toEqual(["first", "queued"]);
  });
});

describe("OpenCode", () => {
  const file = (data, filename = "a.png") => ({
    mime: "image/png",
    url: `data:image/png;base64,${data}`,
    filename,
    source: { text: { value: "[Image 1]" } },
  });
  const says = (role, ...parts) => ({ info: { role }, parts });
  const chats = {
    a: [says("user", file("A")), says("assistant", file("X"))],
    b: [says("user", file("B", "clipboard"))],
    c: [says("user", file("C", "clipboard")), says("user")],
    empty: [says("user")],
  };
  const messages = vi.fn(async ({ path }) => ({ data: chats[path.id] }));
  async function send(sessionID, input, tool = "ds-vision_ds_vision") {
    const args = { inputs: [input] };
    const plugin = hooks({ client: { session: { messages } } });
    await plugin["tool.execute.before"]({ tool, sessionID }, { args });
    return args.inputs.join().replace(/^data:.*,/, "");
  }

  test("each chat's call gets that chat's image", async () => {
    expect(await Promise.all([send("a", "pasted"), send("b", "[Image 1]")])).toEqual(["A", "B"]);
    await expect(send("empty", "pasted")).rejects.toThrow("No image has been pasted");
    await expect(send("unknown", "pasted")).rejects.toThrow("INPUT_NOT_FOUND");
  });

  test("clipboard is the image that OpenCode has just shown under that name, if there is one", async () => {
    expect([await send("b", "clipboard"), await send("c", "clipboard")]).toEqual([
      "B",
      "clipboard",
    ]);
  });

  test("a path, or another server's tool, reads nothing", async () => {
    messages.mockClear();
    expect([await send("a", "a.png"), await send("a", "pasted", "other_see")]).toEqual([
      "a.png",
      "pasted",
    ]);
    expect(messages).not.toHaveBeenCalled();
  });
});
