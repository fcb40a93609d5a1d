import type { StringKey } from "../strings.ts";
import type { FileRecord } from "../wire.ts";
import { call, challenge } from "./network.ts";
import { type Chip, settings, sleep, state, t, toast, update } from "./store.ts";

export const fileLimit = 50;

export const extensions =
  ".pdf,.png,.jpg,.jpeg,.svg,.bmp,.gif,.webp,.ico,.tif,.avif,.tiff,.txt,.md,.csv,.html,.json,.log";

const endings: Record<string, Pick<Chip, "state" | "problem">> = {
  SUCCESS: { state: "ready" },
  FAILED: { state: "retryable", problem: "parseFailed" },
  CONTENT_EMPTY: { state: "fatal", problem: "noText" },
  CONTENT_FILTER: { state: "fatal", problem: "fileRefused" },
};

let lastKey = 0;

async function toWebp(file: File) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, 4096 / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(bitmap.width * scale, bitmap.height * scale);
  canvas.getContext("2d")!.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const blob = await canvas.convertToBlob({ type: "image/webp" });
  return new File([blob], file.name.replace(/\.\w+$/, ".webp"), { type: blob.type });
}

export async function upload(chip: Chip) {
  const fail = (problem: StringKey) => update(chip, { state: "retryable", problem });
  if (!extensions.split(",").some((ending) => chip.file.name.toLowerCase().endsWith(ending))) {
    return update(chip, { state: "fatal", problem: "unsupported" });
  }
  update(chip, { state: "loading", problem: undefined });
  const headers = {
    "x-model-type": state.view.modelType,
    "x-thinking-enabled": state.toggles.deepThink ? "1" : "0",
  };
  const converts = settings.webp && /\.(png|jpe?g)$/i.test(chip.file.name);
  const file = converts ? await toWebp(chip.file) : chip.file;
  const body = new FormData();
  body.set("file", file);
  await challenge("file/upload_file");
  const { data, code } = await call<FileRecord>("file/upload_file", {
    body,
    headers: { ...headers, "x-file-size": String(file.size) },
  });
  if (code !== 0) return fail(code === 7 ? "uploadBusy" : "uploadFailed");

  for (let waitMs = settings.latencyMs; ; waitMs = Math.max(settings.latencyMs, 50)) {
    if (waitMs) await sleep(waitMs);
    const poll = await call<{ files: FileRecord[] }>("file/fetch_files", {
      query: { file_ids: data!.id },
    });
    const record = poll.data?.files[0];
    if (!record) return fail("uploadFailed");
    const ending = endings[record.status];
    if (ending) return update(chip, { record, ...ending });
    if (!state.view.chips.includes(chip)) return;
  }
}

export async function attach(files: File[]) {
  if (settings.chipsNeverAppear) return;
  const { view } = state;
  const room = fileLimit - view.chips.length;
  if (files.length > room) toast(t("tooManyFiles"));
  const chips = files.slice(0, room).map((file): Chip => {
    return { key: ++lastKey, file, preview: URL.createObjectURL(file), state: "loading" };
  });
  update(view, { chips: [...view.chips, ...chips] });
  await Promise.all(chips.map(upload));
}

export function removeChip(chip: Chip) {
  update(state.view, { chips: state.view.chips.filter((other) => other !== chip) });
}
