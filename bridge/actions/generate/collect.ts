import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";
import { readHeader } from "../../image/io/header.ts";
import { openImage } from "../../image/io/sharp.ts";
import { rootCause } from "../../routes/api/network.ts";
import { retryBriefly } from "../../routes/api/retry.ts";
import type { Config } from "../../store/config.ts";
import { download, RefusedLink } from "./download.ts";
import type { Delivery } from "./image-api.ts";

const downloadSeconds = 120;

const format = z.enum(["png", "jpeg", "webp"]);

export interface Picture {
  /** The provider's own bytes, which may carry its mark of origin. */
  bytes: Buffer;
  format: z.infer<typeof format>;
  width: number;
  height: number;
  revised_prompt?: string;
}

const item = z.union([
  z.string().transform((url) => ({ url, b64_json: undefined, revised_prompt: undefined })),
  z.object({
    b64_json: z.string().nullish(),
    url: z.string().nullish(),
    revised_prompt: z.string().nullish(),
  }),
]);
const items = z.array(item).catch([]);
/** OpenAI lists pictures under `data`, and SiliconFlow under `images`. */
const reply = z.object({ data: items, images: items }).catch({ data: [], images: [] });

/** The first picture of a delivery, known to decode. */
export async function collect(delivery: Delivery, { timeouts }: Config): Promise<Picture> {
  const { route, provider, received } = delivery;
  const { data, images } = reply.parse(received.body);
  const { b64_json, url, revised_prompt } =
    [...data, ...images].find((one) => one.b64_json || one.url) ?? {};
  const inline = b64_json || (url?.startsWith("data:") && url);
  const revised = revised_prompt ? { revised_prompt: provider.withoutKey(revised_prompt) } : {};
  try {
    if (inline) {
      const bytes = Buffer.from(inline.slice(inline.indexOf(",") + 1), "base64");
      return { ...(await check(bytes)), ...revised };
    }
    if (!url) throw new Error(received.failure ?? "the reply has none in a known format");
    const ms = Math.min(downloadSeconds, timeouts.turn_s) * 1000;
    const fetchOnce = async () => check(await download(url, route, AbortSignal.timeout(ms)));
    const picture = await retryBriefly(fetchOnce, isPassing, { seconds: timeouts.retry_s });
    return { ...picture, ...revised };
  } catch (error) {
    const cause = provider.withoutKey(rootCause(error)).replace(/\.$/, "");
    const link = url && !inline && !(error instanceof RefusedLink) && provider.withoutKey(url);
    const message = `The picture could not be used: ${cause}.`;
    throw new VisionError("PICTURE_NOT_RETRIEVED", message, link ? { link } : {});
  }
}

/** A store may not have a new picture yet, so even a 404 is tried again. */
const isPassing = (error: unknown) =>
  !(error instanceof RefusedLink || error instanceof RangeError);

async function check(bytes: Buffer): Promise<Picture> {
  const { width, height, ...header } = await readHeader(bytes, "it");
  const known = format.safeParse(header.format).data;
  if (!known) throw new Error("it is not a PNG, JPEG or WebP");
  // A header says nothing of a file that was cut short.
  await (await openImage(bytes)).resize(8, 8, { fit: "fill" }).raw().toBuffer();
  return { bytes, format: known, width, height };
}
