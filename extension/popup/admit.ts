// What may go into the draft, and in which form. Each failure here has a message for the user.
import browser from "webextension-polyfill";
import { messageOf } from "../../shared/errors.ts";
import { imageTypes, limits } from "../../shared/popup.ts";
import { surface } from "./surface.ts";
import { t } from "./text.ts";

/** The longer side that a drawing gets: large enough to read, and small enough to send. */
const drawnSide = { least: 1024, most: 4096 };

const inMebibytes = (bytes: number) => bytes / 1024 / 1024;

export async function admit(file: File, held: File[]): Promise<File> {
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

  const { width, height } =
    file.type === "image/svg+xml" ? drawnSize(await file.text(), picture) : picture;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
  return new File([await canvas.convertToBlob()], file.name, { type: "image/png" });
}

/** The browser fits an SVG that states no size into 300×150, whatever its `viewBox` says. */
function drawnSize(markup: string, picture: HTMLImageElement) {
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").querySelector("svg");
  const isSized = [svg?.width, svg?.height].some(
    (side) => side?.baseVal.unitType !== SVGLength.SVG_LENGTHTYPE_PERCENTAGE,
  );
  const viewBox = svg?.viewBox.baseVal;
  const { width, height } = !isSized && viewBox?.width && viewBox.height ? viewBox : picture;
  const longer = Math.max(width, height);
  const scale = Math.min(Math.max(longer, drawnSide.least), drawnSide.most) / longer;
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  return { width: scaled(width), height: scaled(height) };
}

/** `activeTab` covers only a tab on which the user has pressed the toolbar button. */
export async function captureTab(): Promise<File> {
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
