import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../shared/build.ts";
import { phaseText, type Phase } from "../../shared/phase.ts";
import { exitProcess } from "../jobs/exit.ts";
import type { Pastes } from "../jobs/job.ts";
import { dataDirectory } from "../store/files.ts";
import { wholeLines } from "./whole-lines.ts";

/** Room for several 20 MiB data URLs. The SDK's own limit of 10 MiB would not hold one. */
const maxMessageBytes = 256 * 1024 * 1024;
/** Hosts that extend their timeout on progress need to hear something while the model thinks. */
const progressEveryMs = 10_000;
const userPatienceMs = 15 * 60 * 1000;

// The engine loads on first use, so that `initialize` is answered at once.
const loadEngine = () => import("../engine/engine.ts");

/** Only Claude Code says which call of which chat this is. */
function pastesOf(callId: unknown): Pastes | undefined {
  if (typeof callId !== "string") return undefined;
  return async () => (await import("./claude-code-chat.ts")).claudeCodePastes(callId);
}

export async function serveMcp(): Promise<void> {
  const dataDir = dataDirectory();
  const server = new Server({ name: "ds-vision", version }, { capabilities: { tools: {} } });

  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: await (await loadEngine()).listTools(dataDir),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const { _meta: meta = {}, name: tool, arguments: request = {} } = params;
    const { progressToken, "claudecode/toolUseId": callId } = meta;
    const engine = await loadEngine();
    if (!(await engine.hasTool(tool, dataDir))) {
      const message = `There is no tool ${tool}, or config.json does not enable it.`;
      throw new McpError(ErrorCode.InvalidParams, message);
    }
    let latest: Phase = { step: "starting" };
    let progress = 0;
    const onPhase = (phase = latest) => {
      latest = phase;
      if (progressToken === undefined) return;
      const update = { progressToken, progress: ++progress, message: phaseText(phase) };
      void extra.sendNotification({ method: "notifications/progress", params: update });
    };
    const confirm = server.getClientCapabilities()?.elicitation?.form ? askUser : undefined;
    const ticker = setInterval(onPhase, progressEveryMs);
    try {
      const caller = { tool, cwd: process.cwd(), dataDir, signal: extra.signal, onPhase, confirm };
      const result = await engine.call(request, { ...caller, pastes: pastesOf(callId) });
      return {
        content: [{ type: "text", text: JSON.stringify(result) }],
        structuredContent: result,
        ...("error" in result && { isError: true }),
      };
    } finally {
      clearInterval(ticker);
    }
  });

  async function askUser(message: string): Promise<boolean> {
    const { action } = await server.elicitInput(
      { message, requestedSchema: { type: "object", properties: {} } },
      { timeout: userPatienceMs },
    );
    return action === "accept";
  }

  // A job ends with its process: the native host drops the turns of a closed connection.
  const exit = () => void exitProcess();
  server.onclose = exit;
  process.stdin.once("end", exit);
  process.stdout.on("error", exit);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, exit);
  const input = process.stdin.pipe(wholeLines(maxMessageBytes));
  await server.connect(
    new StdioServerTransport(input, process.stdout, { maxBufferSize: maxMessageBytes }),
  );
}
