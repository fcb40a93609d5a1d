import { t } from "../popup/text.ts";
import { make, showOverlay } from "./overlay.ts";

const css = ".card { right: 12px; max-width: min(340px, 60vw); padding: 8px 14px; }";

let sign: HTMLElement | undefined;

/** Says that a job is under way, in this tab or another. Clicks pass through it. */
export function showJob(where: "here" | "elsewhere" | undefined): void {
  sign?.remove();
  if (!where) return;
  const words = [make("strong", {}, t(`job_${where}`)), make("small", {}, t("job_detail"))];
  sign = showOverlay(
    "ds-vision-job",
    css,
    make("div", { className: "card", role: "status" }, ...words),
  );
}
