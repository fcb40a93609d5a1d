import * as z from "zod";
import type { Received } from "./receive.ts";

/** A failure as its provider tells it. */
export interface Complaint {
  status: number;
  message: string;
  /** Its codes and types. */
  labels: string;
  /** A firewall answers with a page or a line of text, and a provider with JSON. */
  isJson: boolean;
}

const messageKeys = /^(?:error|error_?message|message|msg|status_msg|detail|raw)$/i;
const labelKeys = /^(?:code|type|status|reason)$/;

const hasError = z.object({
  error: z.unknown().refine((error) => fieldsOf(error).some(([, value]) => value)),
});
const failedEvent = z.union([
  hasError,
  z.object({ type: z.literal("error") }),
  z.object({ response: hasError }),
]);
const contentKeys = /^(?:choices|output|data|images)$/;

/** What went wrong, if anything. Gateways report some failures under a 200, or inside a stream. */
export function complaintIn(status: number, received: Received): Complaint | undefined {
  const { text, body, events } = received;
  const told = events.find((event) => failedEvent.safeParse(event).success) ?? body;
  const fields = fieldsOf(told);
  const valuesOf = (keys: RegExp) => [
    ...new Set(fields.flatMap(([key, value]) => (keys.test(key) && value) || [])),
  ];
  const [messages, labels] = [valuesOf(messageKeys), valuesOf(labelKeys)];

  if (status < 300) {
    const hasContent = Object.entries(told ?? {}).some(
      ([key, value]) => contentKeys.test(key) && value,
    );
    if (!failedEvent.safeParse(told).success && (hasContent || messages.length === 0)) return;
    status = Number(labels.find((label) => /^[45]\d\d$/.test(label)) ?? status);
  }
  const message = messages.join(": ") || (told ? JSON.stringify(told) : plainText(text));
  return { status, message, labels: labels.join(" "), isJson: told !== undefined };
}

/** Each string and number in a value, under its key. Providers nest and wrap them in every way. */
function fieldsOf(value: unknown, key = "", depth = 0): [string, string][] {
  if (typeof value === "string" || typeof value === "number") return [[key, String(value)]];
  if (typeof value !== "object" || value === null || depth > 5) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    fieldsOf(inner, Array.isArray(value) ? key : name, depth + 1),
  );
}

function plainText(page: string): string {
  const start = page.slice(0, 20_000);
  return /<title>([^<]+)/i.exec(start)?.[1] ?? start.replaceAll(/<[^<>]*>/g, " ").trim();
}
