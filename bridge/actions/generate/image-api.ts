import { toFile } from "openai";
import * as z from "zod";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import { readHeader } from "../../image/io/header.ts";
import { openImage } from "../../image/io/sharp.ts";
import type { OnUsage } from "../../routes/in-order.ts";
import { dataUrl, tokenUsage } from "../../routes/api/protocols.ts";
import { parseReply } from "../../routes/api/provider-errors.ts";
import { connect, type Call } from "../../routes/api/provider.ts";
import type { Upload } from "../../routes/route.ts";
import type { EditEntry, Endpoint } from "../../store/opt-in-settings.ts";
import { download } from "./download.ts";

export type ImageRoute = Endpoint & Partial<Pick<EditEntry, "body">>;

export interface Order {
  prompt: string;
  size: string | undefined;
  /** None for a new picture. */
  images: Upload[];
  mask: Upload | undefined;
}

const item = z.object({
  b64_json: z.string().nullish(),
  url: z.string().nullish(),
  revised_prompt: z.string().nullish(),
});
const reply = z.object({ data: z.tuple([item], item), usage: tokenUsage });

/** One picture from one provider, known to decode. */
export async function orderImage(
  route: ImageRoute,
  order: Order,
  { dataDir, signal, onUsage }: { dataDir: string; signal: AbortSignal; onUsage: OnUsage },
) {
  const provider = await connect(route, dataDir);
  const { data, usage } = parseReply(
    reply,
    await provider.send(await callFor(route, order, signal)),
  );
  onUsage(usage);
  const [{ b64_json, url, revised_prompt }] = data;
  try {
    const inline = b64_json || (url?.startsWith("data:") && url);
    if (!inline && !url) throw new Error("the reply has neither data nor a link");
    const bytes = inline
      ? Buffer.from(inline.slice(inline.indexOf(",") + 1), "base64")
      : await download(url!, new URL(route.base_url), signal);
    const revised = revised_prompt ? provider.withoutKey(revised_prompt) : undefined;
    return { bytes, ...(await check(bytes)), revised_prompt: revised };
  } catch (error) {
    const cause = provider.withoutKey(messageOf(error)).replace(/\.$/, "");
    throw new VisionError("ROUTE_UNAVAILABLE", `The picture could not be used: ${cause}.`);
  }
}

async function callFor(route: ImageRoute, order: Order, signal: AbortSignal): Promise<Call> {
  const { prompt, size, images, mask } = order;
  const fields = { ...route.extra_body, model: route.model, prompt, ...(size && { size }) };
  if (images.length === 0) return (client) => client.images.generate(fields, { signal });

  if (route.body === "generations") {
    // Left out, the mask would let the whole picture change.
    if (mask) throw new VisionError("INVALID_REQUEST", "mask: this route takes none.");
    const body = { ...fields, image: oneOrAll(images.map(dataUrl)) };
    return (client) => client.images.generate(body, { signal });
  }
  if (route.body === "json") {
    const link = (image: Upload) => ({ image_url: dataUrl(image) });
    const body = { ...fields, images: images.map(link), mask: mask && link(mask) };
    return (client) => client.post("/images/edits", { body, signal });
  }
  const file = ({ bytes, mime }: Upload) => toFile(bytes, "image.png", { type: mime });
  const image = oneOrAll(await Promise.all(images.map(file)));
  const body = { ...fields, image, mask: mask && (await file(mask)) };
  return (client) => client.images.edit(body, { signal });
}

/** Servers that take one image do not know a list of one. */
function oneOrAll<Item>(items: Item[]): Item | Item[] {
  return items.length === 1 ? items[0]! : items;
}

async function check(bytes: Buffer) {
  const { format, width, height } = await readHeader(bytes, "it");
  if (!["png", "jpeg", "webp"].includes(format)) throw new Error("it is not a PNG, JPEG or WebP");
  // A header says nothing of a file that was cut short.
  await (await openImage(bytes)).resize(8, 8, { fit: "fill" }).raw().toBuffer();
  return { format, width, height };
}
