// The plugin's part of dsh's page: the settings card, the tools' rows, and the way in for a paste.
import type { ComponentType } from "react";
import * as z from "zod/mini";
import { channel } from "../../shared/dsh.ts";
import { Card } from "./card.tsx";
import { useLoaded, type Ask, type Host } from "./host.ts";
import styles from "./styles.css?inline";
import { texts } from "./texts.ts";
import { ToolRow } from "./tool-row.tsx";

type Reply = { ok: true; value: unknown } | { ok: false; error: { message: string } };

/** The parts of the page's plugin context that are used here. */
interface Page {
  connection: {
    rpc: { call(channel: string, endpoint: string, payload: unknown): Promise<Reply> };
  };
  locale: { register(namespace: string, dictionaries: typeof texts): () => void };
  slots: {
    inject(slot: string, register: () => unknown): unknown;
    register<Props>(options: object, view: ComponentType<Props>): unknown;
  };
  effect(start: () => () => void): unknown;
}

const name = "ds-vision";
export const inject = ["connection", "locale", "slots"];

export function apply(page: Page): void {
  const ask: Ask = async (endpoint, payload, reply) => {
    const result = await page.connection.rpc.call(channel, endpoint, payload);
    if (!result.ok) throw new Error(result.error.message);
    return reply.parse(result.value);
  };
  const fill = <Props extends Host>(slot: string, place: object, view: ComponentType<Props>) =>
    page.slots.inject(slot, () =>
      page.slots.register({ name: slot, ...place, locale: name, inject: () => ({ ask }) }, view),
    );

  page.effect(() => page.locale.register(name, texts));
  page.effect(() => {
    const sheet = Object.assign(document.createElement("style"), { textContent: styles });
    document.head.append(sheet);
    return () => sheet.remove();
  });
  fill("settings.plugins.tab", { id: name, order: 50, label: () => "DS-VISION" }, Card);
  fill("conversation.input.left", { id: name, order: 50 }, Admission);
  for (const key of ["ds_vision", "ds_vision_image", "ds_vision_gui"]) {
    fill("tool.call.toolview", { key }, ToolRow);
  }
}

/** As soon as the draft has an image, readies the chat to take it. It shows only a failure. */
function Admission({
  ask,
  t,
  sessionId,
  input,
}: Host & { sessionId: string; input: { imageIds: readonly string[] } }) {
  const { imageIds } = input;
  const admit = async () => imageIds.length > 0 && ask("admit", sessionId, z.null());
  const { problem } = useLoaded(admit, [sessionId, ...imageIds].join());
  return problem ? (
    <span className="dsv-problem" title={problem}>
      {t("notAdmitted")}
    </span>
  ) : null;
}
