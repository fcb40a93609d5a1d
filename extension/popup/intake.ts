// How images get into the draft. Each failure here has a message for the user.
import { useState } from "preact/hooks";
import browser from "webextension-polyfill";
import { messageOf } from "../../shared/errors.ts";
import { imageTypes, limits } from "../../shared/popup.ts";
import { useCell } from "./hooks.ts";
import { draftImages, write } from "./store.ts";
import { surface } from "./surface.ts";
import { t } from "./text.ts";

const inMebibytes = (bytes: number) => bytes / 1024 / 1024;

export type Intake = ReturnType<typeof useIntake>;

/** The draft's images. They are shown only once stored, since the worker reads them there. */
export function useIntake() {
  const [images = [], , setImages] = useCell(draftImages);
  const [problems, setProblems] = useState<string[]>([]);

  /** The lock keeps two quick pastes, or two open pages, from losing an image. */
  function edit(change: (held: File[], refuse: (error: unknown) => void) => Promise<File[]>) {
    const found = new Set<string>();
    const refuse = (error: unknown) => void found.add(messageOf(error));
    void navigator.locks
      .request(draftImages.key, async () => {
        const next = await change(await draftImages.read(), refuse);
        await write(draftImages.to(next));
        setImages(next);
      })
      .catch(refuse)
      .then(() => setProblems([...found]));
  }

  return {
    images,
    problems,
    forgetProblems: () => setProblems([]),
    add: (files: File[]) =>
      edit(async (held, refuse) => {
        for (const file of files) await admit(file, held).then((one) => held.push(one), refuse);
        return held;
      }),
    capture: () => edit(async (held) => [...held, await admit(await captureTab(), held)]),
    remove: (index: number) => edit(async (held) => held.toSpliced(index, 1)),
  };
}

async function admit(file: File, held: File[]): Promise<File> {
  if (held.length >= limits.images) throw new Error(t("too_many", limits.images));
  const image =
    file.size > limits.imageBytes
      ? file
      : await readable(file).catch(() => Promise.reject(new Error(t("not_an_image", file.name))));
  if (image.size > limits.imageBytes)
    throw new Error(t("too_large", file.name, inMebibytes(limits.imageBytes)));
  if (held.reduce((sum, { size }) => sum + size, image.size) > limits.totalBytes)
    throw new Error(t("too_much", inMebibytes(limits.totalBytes)));
  return image;
}

/** A copy in a format that the host takes. The file itself may change or go before it is sent. */
async function readable(file: File): Promise<File> {
  const picture = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve, reject) => {
    Object.assign(picture, { onload: resolve, onerror: reject });
  }).finally(() => URL.revokeObjectURL(picture.src));
  if (imageTypes.includes(file.type))
    return new File([await file.arrayBuffer()], file.name, { type: file.type });

  const canvas = new OffscreenCanvas(picture.naturalWidth, picture.naturalHeight);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new File([await canvas.convertToBlob()], file.name, { type: "image/png" });
}

/** `activeTab` covers only a tab on which the user has pressed the toolbar button. */
async function captureTab(): Promise<File> {
  if (surface === "tab") throw new Error(t("capture_in_tab"));
  const url = await browser.tabs
    .captureVisibleTab(undefined, { format: "png" })
    .catch((error: unknown) => {
      const lacksGrant = surface === "panel" && /activeTab/.test(messageOf(error));
      throw new Error(lacksGrant ? t("capture_in_panel") : t("capture_failed", messageOf(error)));
    });
  const bytes = Uint8Array.fromBase64(url.slice(url.indexOf(",") + 1));
  return new File([bytes], t("capture_name"), { type: "image/png" });
}
