import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import type { UploadOutcome } from "../scenario.ts";
import { biz, muted, ok, type Request } from "./http.ts";
import type { State, Upload } from "./state.ts";

/** The status and the audit result that parsing ends with, where that is no plain success. */
const endings: Partial<Record<UploadOutcome, [string, string]>> = {
  "parse-failed": ["FAILED", "unknown"],
  empty: ["CONTENT_EMPTY", "pass"],
  refused: ["CONTENT_FILTER", "reject"],
  "audit-pending": ["SUCCESS", "unknown"],
  "audit-refused": ["SUCCESS", "unknown"],
  stuck: ["PARSING", "unknown"],
};

export function findUploads(state: State, ids: string[]) {
  return ids.flatMap((id) => state.received.uploads.filter((upload) => upload.id === id));
}

export function fileRecord(upload: Upload) {
  const parsed = performance.now() >= upload.readyAt;
  const [status, audit] = endings[parsed ? upload.outcome : "stuck"] ?? ["SUCCESS", "pass"];
  return {
    id: upload.id,
    status,
    file_name: upload.name,
    file_size: upload.bytes.length,
    from_share: false,
    model_kind: "VISION",
    token_usage: parsed ? 968 : null,
    error_code: null,
    is_image: upload.width > 0 && upload.outcome !== "document",
    audit_result: audit,
    signed_path: `/file?file_id=${upload.id}`,
    width: upload.width,
    height: upload.height,
  };
}

/** Resolves to nothing when the upload is to fail with an HTTP error. */
export async function receiveUpload({ scenario, received }: State, request: Request) {
  const headers = { "content-type": request.headers["content-type"]! };
  const form = await new Response(await buffer(request), { headers }).formData();
  const file = form.get("file") as File;
  const bytes = Buffer.from(await file.arrayBuffer());
  const { width, height } = await sharp(bytes)
    .metadata()
    .catch(() => ({ width: 0, height: 0 }));
  const { upload: plan, uploadMs, status } = scenario;
  const upload: Upload = {
    id: `file-${randomUUID()}`,
    name: file.name,
    bytes,
    width,
    height,
    outcome: typeof plan === "function" ? plan(received.uploads.length) : plan,
    thinking: request.headers["x-thinking-enabled"] === "1",
    modelType: String(request.headers["x-model-type"]),
    readyAt: performance.now() + uploadMs,
  };
  received.uploads.push(upload);
  if (upload.outcome === "muted" || status.mutedUntil) return muted(14, status.mutedUntil);
  if (upload.outcome === "busy") return biz(7, "server busy");
  if (upload.outcome === "failed") return undefined;
  return ok({ ...fileRecord(upload), status: "PENDING", audit_result: "unknown" });
}
