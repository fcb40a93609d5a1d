// DS-VISION as a plugin of DeepSeek Harness (dsh). The engine runs in dsh's own process.
import * as z from "zod";
import { findKeysWith } from "../routes/api/key.ts";
import { dataDirectory } from "../store/files.ts";
import type { Harness } from "./harness.ts";
import { offerTools } from "./mounting.ts";
import { servePage } from "./page-calls.ts";
import { offerTwins } from "./twins.ts";

export const name = "ds-vision";
export const inject = ["tools", "llm", "attachments", "credentials"];

/** `ds-vision setup dsh` records the same variables here as for any other agent. */
const rowConfig = z.object({ env: z.record(z.string(), z.coerce.string()).optional() }).nullish();

export async function apply(harness: Harness, config?: unknown): Promise<void> {
  const env = rowConfig.parse(config)?.env ?? {};
  // The others would change what dsh's own commands do.
  for (const [variable, value] of Object.entries(env)) {
    if (/^DS_VISION_(?:BROWSER|FFMPEG|FFPROBE)$/.test(variable)) process.env[variable] = value;
  }
  const dataDir = dataDirectory({ ...process.env, ...env });
  // dsh's credentials include its environment.
  findKeysWith(async (key) => env[key] ?? (await harness.credentials.resolve(key))?.value);
  offerTwins(harness);
  const relist = await offerTools(harness, dataDir);
  harness.inject(["connection", "apiProxy", "agentDefaultModel"], (web) =>
    servePage(web, dataDir, relist),
  );
}
