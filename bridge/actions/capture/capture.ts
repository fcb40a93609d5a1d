import { hash } from "node:crypto";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { checkDestination, writePicture } from "../../image/io/write.ts";
import type { Job } from "../../jobs/job.ts";
import type { Geometry } from "../page/geometry.ts";
import { sandboxWarnings } from "../page/launch.ts";
import { goTo, inTime } from "../page/loading.ts";
import type { Problem } from "../page/problems.ts";
import { summaryOf, withoutSecrets } from "../page/secrets.ts";
import { withBrowser } from "./browser.ts";
import { stopLoading } from "./in-page.ts";
import { mostPixels, takePicture } from "./picture.ts";
import { becomeReady } from "./ready.ts";
import type { CaptureRequest, Options } from "./request.ts";
import { findSite, type Site } from "./site.ts";
import { openTab, type Tab } from "./tab.ts";

export interface Capture extends Geometry {
  path: string;
  /** Of the picture. */
  width: number;
  height: number;
  http_status?: number;
  /** Where the page went, if it did not stay at the address given. */
  url?: string;
  title: string;
  problems: Problem[];
  warnings: Warning[];
  /** By this, `forget` finds the capture's record and file. */
  sha256: string;
}

export async function capture({ input, options }: CaptureRequest, job: Job): Promise<Capture> {
  const { width, height, scale, out, overwrite } = options;
  if (width * height * scale ** 2 > mostPixels) {
    const message = `options: the picture would have over ${mostPixels / 1e6} megapixels.`;
    throw new VisionError("INVALID_REQUEST", message);
  }
  const site = await findSite(input, job);
  const destination = { out, overwrite, stem: "capture", inputs: [] };
  await checkDestination(destination, job);
  job.report({ step: "loading_page" });
  const { png, ...seen } = await withBrowser(site.direct, job, async (browser) => {
    const tab = await openTab(browser, site, options);
    const close = () => void tab.close();
    job.signal.addEventListener("abort", close);
    try {
      return await look(tab, site, options, job);
    } catch (error) {
      throw explain(error, tab);
    } finally {
      job.signal.removeEventListener("abort", close);
      await tab.close();
    }
  });
  const path = await writePicture(png, destination, job);
  return { path, ...seen, sha256: hash("sha256", png) };
}

async function look(tab: Tab, site: Site, options: Options, job: Job) {
  const { page } = tab;
  await goTo(page, site.url.href);
  const late = await becomeReady(tab, options, job.signal);
  const http_status = tab.loading.statusOf(page);
  const isErrorPage = page.url().startsWith("chrome-error:");
  if (isErrorPage && (http_status ?? 0) < 400)
    throw new Error("The page went on to one that fails.");
  const problems = tab.takeProblems();
  if (late.length > 0) await inTime(page.evaluate(stopLoading));
  const { png, size, title, warnings, geometry } = await takePicture(page, options, job.id);
  if (late.length > 0) {
    const message = `Captured without waiting longer for ${withoutSecrets(late.slice(0, 3).join(" "))}`;
    warnings.unshift({ code: "STILL_LOADING", message });
  }
  if (isErrorPage) {
    const message = "The server sent no page, so the picture is the browser's own error page.";
    warnings.unshift({ code: "EMPTY_RESPONSE", message });
  }
  return {
    png,
    ...size,
    http_status,
    url: isErrorPage || page.url() === site.url.href ? undefined : withoutSecrets(page.url()),
    title: title.slice(0, 200),
    problems,
    warnings: [...warnings, ...sandboxWarnings()],
    ...geometry,
  };
}

/** The page's own errors are often why it could not be captured. */
function explain(error: unknown, tab: Tab): VisionError {
  const message = error instanceof VisionError ? error.message : summaryOf(messageOf(error));
  if (message.includes("ERR_ABORTED") && tab.stopped.length > 0) {
    return new VisionError("CAPTURE_URL_REFUSED", `input: it redirects to ${tab.stopped[0]}.`);
  }
  if (/while parsing (?:css )?selector|not a valid selector|Unknown engine/.test(message)) {
    return new VisionError("INVALID_REQUEST", `options: ${message}`);
  }
  if (message.includes("ERR_CONNECTION_REFUSED")) {
    const manual_action = "Start the page's server, or check its port.";
    return new VisionError("CAPTURE_FAILED", message, { manual_action });
  }
  const reported = tab.takeProblems().map((problem) => problem.message);
  const more = reported.length > 0 ? ` The page reported: ${reported.slice(0, 3).join("; ")}` : "";
  const details = error instanceof VisionError ? error.details : {};
  return new VisionError("CAPTURE_FAILED", message + more, details);
}
