import * as z from "zod";
import { attachment, cardSettings, channel } from "../../shared/dsh.ts";
import { messageOf } from "../../shared/errors.ts";
import { call } from "../engine/engine.ts";
import { readBase64 } from "./attachments.ts";
import type { Harness } from "./harness.ts";
import { readSettings, saveSettings } from "./settings.ts";
import { admitImages } from "./twins.ts";

type Handler = (payload: unknown, signal: AbortSignal) => Promise<unknown>;

/** Answers the plugin's part of dsh's page. Like dsh's own settings, only on this machine. */
export function servePage(harness: Harness, dataDir: string, relist: () => Promise<void>): void {
  const handlers = new Map<string, Handler>(
    Object.entries<Handler>({
      status: (_payload, signal) =>
        call({ action: "health" }, { cwd: dataDir, dataDir, signal, whole: true }),
      settings: () => readSettings(dataDir, harness.credentials),
      async save(payload) {
        await saveSettings(cardSettings.parse(payload), dataDir, harness.credentials);
        await relist();
        return readSettings(dataDir, harness.credentials);
      },
      picture: (payload) => readBase64(attachment.parse(payload), harness.attachments),
      admit: (payload) => admitImages(harness, z.string().parse(payload)).then(() => null),
    }),
  );
  const answer = async (endpoint: string, payload: unknown, signal: AbortSignal) => {
    try {
      const handler = handlers.get(endpoint);
      if (!handler) throw new Error(`There is no call ${endpoint}.`);
      return { ok: true, value: await handler(payload, signal) };
    } catch (error) {
      return { ok: false, error: { code: "internal", message: messageOf(error), details: {} } };
    }
  };
  harness.connection.rpc.handle(channel, answer, { authority: "loopback" });
}
