import { FormData } from "undici";
import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";
import { dataUrl, tokenUsage } from "../../routes/api/protocol.ts";
import { notInFormat } from "../../routes/api/provider-errors.ts";
import { connect, type Provider } from "../../routes/api/provider.ts";
import type { Received } from "../../routes/api/receive.ts";
import type { OnUsage } from "../../routes/in-order.ts";
import type { Upload } from "../../routes/route.ts";
import type { EditEntry, Endpoint } from "../../store/opt-in-settings.ts";

export type ImageRoute = Endpoint & Partial<Pick<EditEntry, "body">>;

export interface Order {
  prompt: string;
  size: string | undefined;
  /** None for a new picture. */
  images: Upload[];
  mask?: Upload;
}

/** A provider's reply to an order that it took. Whatever it holds, it may have been paid for. */
export interface Delivery {
  route: ImageRoute;
  provider: Provider;
  received: Received;
}

const counted = z.object({ usage: tokenUsage });

/** It is sent once: after a gateway's 5xx, the picture may have been made all the same. */
export async function placeOrder(
  route: ImageRoute,
  order: Order,
  { dataDir, signal, onUsage }: { dataDir: string; signal: AbortSignal; onUsage: OnUsage },
): Promise<Delivery> {
  const provider = await connect(route, dataDir);
  const [path, body] = requestFor(route, order);
  const received = await provider.post(path, body, signal);
  // A web page comes from a wrong address or a network's sign-in, and not from the provider.
  if (/^\s*</.test(received.text)) throw notInFormat();
  onUsage(counted.safeParse(received.body).data?.usage);
  return { route, provider, received };
}

function requestFor(route: ImageRoute, order: Order): [path: string, body: object] {
  const { prompt, size, images, mask } = order;
  const fields = { ...route.extra_body, model: route.model, prompt, ...(size && { size }) };
  if (images.length === 0) return ["/images/generations", fields];

  // Servers that take one image do not know a list of one.
  const isOne = images.length === 1;
  if (route.body === "generations") {
    // Left out, the mask would let the whole picture change.
    if (mask) throw new VisionError("INVALID_REQUEST", "mask: this route takes none.");
    const urls = images.map(dataUrl);
    return ["/images/generations", { ...fields, image: isOne ? urls[0] : urls }];
  }
  if (route.body === "json") {
    const link = (image: Upload) => ({ image_url: dataUrl(image) });
    return ["/images/edits", { ...fields, images: images.map(link), mask: mask && link(mask) }];
  }
  const form = new FormData();
  for (const [name, value] of Object.entries<unknown>(fields)) {
    form.append(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  const attach = (name: string, { bytes, mime }: Upload) =>
    form.append(name, new Blob([Uint8Array.from(bytes)], { type: mime }), mime.replace("/", "."));
  for (const image of images) attach(isOne ? "image" : "image[]", image);
  if (mask) attach("mask", mask);
  return ["/images/edits", form];
}
