import * as z from "zod/mini";
import { VisionError } from "../../../shared/errors.ts";
import { blame } from "../calibration/drop.ts";
import { expectChips, inBox, ownChips } from "../chips.ts";
import { parts } from "../controls.ts";
import { find } from "../find.ts";
import { untilOrGate } from "../gates.ts";
import { isShown } from "../signs.ts";
import { envelope, maybe, readJson } from "../wire/json.ts";
import { replyError } from "../wire/site-errors.ts";
import { watchTraffic, wholeResponse } from "../wire/traffic.ts";
import { watchToasts } from "./toasts.ts";

const chipsMs = 10_000;
const uploadMs = (count: number) => 40_000 + 5000 * count;

const fileRecord = z.object({
  id: z.string(),
  status: z.string(),
  model_kind: maybe(z.string()),
  is_image: maybe(z.boolean()),
});
const fileRecords = z.union([z.object({ files: z.array(fileRecord) }), fileRecord]);
const hopeful = ["PENDING", "PARSING", "SUCCESS"];

export function requireFileInput(): HTMLInputElement {
  const input = find("upload");
  if (input instanceof HTMLInputElement && !input.disabled) return input;
  throw new VisionError("UPLOAD_CONTROL_NOT_FOUND", "The page has no usable file input.");
}

const countChips = () => ownChips().length;

/** Attaches the files in order, and waits until the page would send them all. */
export async function attach(
  files: File[],
  isSendReady: () => boolean,
  signal: AbortSignal,
): Promise<void> {
  if (files.length === 0) return;
  const input = requireFileInput();
  const uploads = watchUploads(signal);
  const newToast = watchToasts();
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  input.files = transfer.files;
  expectChips(files.length);
  input.dispatchEvent(new Event("change", { bubbles: true }));

  const throwIfFailed = () => {
    if (uploads.error) throw uploads.error;
    const chip = inBox(parts.failedChip).find(isShown);
    // The reply that failed a chip may be about to tell us of a mute.
    const said =
      uploads.inFlight === 0 &&
      (chip ? chip.textContent || "no reason given" : countChips() < files.length && newToast());
    if (said)
      throw new VisionError(
        "UPLOAD_FAILED",
        `The site did not take an image: ${said.slice(0, 200)}`,
      );
  };
  const hasBegun = () => {
    throwIfFailed();
    return countChips() > 0 || uploads.inFlight > 0 || uploads.records.size > 0;
  };
  const isReady = () => {
    throwIfFailed();
    const succeeded = [...uploads.records.values()].filter(({ status }) => status === "SUCCESS");
    return (
      (countChips() || succeeded.length) === files.length &&
      uploads.inFlight + uploads.polls === 0 &&
      // A page may keep Send disabled until there is text too.
      (isSendReady() || succeeded.length === files.length)
    );
  };
  const notReady = () => {
    const problem = `The page shows ${countChips()} of ${files.length} images and is not ready to send.`;
    return new VisionError("UPLOAD_PREVIEW_NOT_VERIFIED", problem);
  };
  if (!(await untilOrGate(hasBegun, chipsMs, signal))) throw blame("upload", notReady());
  if (!(await untilOrGate(isReady, uploadMs(files.length), signal))) throw notReady();

  if ([...uploads.records.values()].some(isDocument)) {
    const problem = "The site took an image as a document, so the model would see only its text.";
    throw new VisionError("UPLOAD_FAILED", problem);
  }
}

const isDocument = ({ status, is_image, model_kind }: z.infer<typeof fileRecord>) =>
  status === "SUCCESS" && (is_image === false || model_kind === "NORMAL");

function watchUploads(signal: AbortSignal) {
  const uploads = {
    inFlight: 0,
    /** The page enables Send on a poll's reply a moment before we have read it. */
    polls: 0,
    records: new Map<string, z.infer<typeof fileRecord>>(),
    error: undefined as VisionError | undefined,
  };
  watchTraffic((kind) => {
    if (kind !== "upload" && kind !== "files") return undefined;
    if (kind === "upload") uploads.inFlight++;
    else uploads.polls++;
    return wholeResponse((text, status) => {
      if (kind === "files") uploads.polls--;
      else {
        uploads.inFlight--;
        const error = replyError(text, status, "other", "UPLOAD_FAILED");
        // A mute outweighs whatever else went wrong with the other files.
        if (error && uploads.error?.code !== "ACCOUNT_MUTED") uploads.error = error;
      }
      const { data } = fileRecords.safeParse(readJson(envelope, text)?.data?.biz_data);
      for (const record of data ? ("files" in data ? data.files : [data]) : []) {
        if (kind === "files" && !uploads.records.has(record.id)) continue;
        uploads.records.set(record.id, record);
        if (hopeful.includes(record.status)) continue;
        uploads.error ??= new VisionError(
          "UPLOAD_FAILED",
          `The site marked an image ${record.status.slice(0, 40)}.`,
        );
      }
    });
  }, signal);
  return uploads;
}
