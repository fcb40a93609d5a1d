import { basename } from "node:path";
import * as z from "zod";
import { attachment, type Attachment } from "../../shared/dsh.ts";
import { messageOf } from "../../shared/errors.ts";
import type { Paste, Result } from "../jobs/job.ts";
import type { Agent, Harness } from "./harness.ts";

type Store = Harness["attachments"];

/** As long as in the placeholder of later versions of dsh. */
const labelOf = ({ attachmentId }: Attachment) => attachmentId.slice(0, "sha256:".length + 8);

/** What a text-only model reads in place of an image. */
export function standIn(image: Attachment): string {
  return `[Image ${labelOf(image)}, ${image.width}×${image.height}. To see it, pass that id in the inputs of ds_vision (if it is not listed, call ds_vision_activate first).]`;
}

const blocks = z.array(
  z.object({ attachment: z.optional(attachment), content: z.unknown().optional() }),
);
const logged = z.object({
  content: blocks.optional(),
  source: z.object({ kind: z.string() }).optional(),
  message: z.object({ content: blocks }).optional(),
});

function imagesIn(content: unknown): Attachment[] {
  const found = blocks.safeParse(content).data ?? [];
  return found.flatMap((block) => block.attachment ?? imagesIn(block.content));
}

/** From the chat's own log, which a compaction or a restart leaves whole. */
export function pastesOf({ session }: Agent, store: Store): Paste[][] {
  return session.events
    .filter(({ type }) => type === "user/message" || type === "tool/result")
    .map(({ data }) => {
      const { content, message, source } = logged.safeParse(data).data ?? {};
      return imagesIn(content ?? message?.content).map((image) => ({
        id: image.attachmentId,
        label: labelOf(image),
        byTool: source?.kind !== "user",
        read: async () => ({ mediaType: image.mediaType, base64: await readBase64(image, store) }),
      }));
    });
}

export async function readBase64(image: Attachment, store: Store): Promise<string> {
  return Buffer.from((await store.readImage(image)).data).toString("base64");
}

const written = z.object({ path: z.string().optional() });
const pictures = written.extend({ annotations: z.array(written).default([]) });

/** The pictures that a result wrote, as attachments. One that fails still has its path. */
export async function attachPictures(result: Result, store: Store): Promise<Attachment[]> {
  const { data } = pictures.safeParse(result);
  const paths = data ? [data, ...data.annotations].flatMap(({ path }) => path ?? []) : [];
  const attached = [];
  for (const path of paths.filter((one) => /\.(?:png|jpe?g|webp)$/i.test(one))) {
    try {
      attached.push(await attach(path, store));
    } catch (error) {
      console.error(`${path} is not shown in the chat: ${messageOf(error)}`);
    }
  }
  return attached;
}

/** The file keeps its full size. dsh takes only so much. */
async function attach(path: string, store: Store): Promise<Attachment> {
  const [{ readImageFile }, { openImage }] = await Promise.all([
    import("../image/io/bytes.ts"),
    import("../image/io/sharp.ts"),
  ]);
  const side = store.imageLimits.maxImageDimension;
  const data = await (
    await openImage(await readImageFile(path))
  )
    .resize(side, side, { fit: "inside", withoutEnlargement: true })
    .webp({ quality: 90, effort: 1 })
    .toBuffer();
  return store.saveImage({ data, mediaType: "image/webp", name: basename(path) });
}
