import { Task } from "../../jobs/job.ts";
import { defineAction } from "../definition.ts";
import type { Capture } from "./capture.ts";
import { captureRequest } from "./request.ts";

export default defineAction({
  name: "capture",
  description:
    "Screenshot the HTML file or localhost address in input, and list its errors. It uses a headless browser and no model, and waits for fonts and images. With the result's coordinate_chain, map finds the CSS selector of a box.",
  input: captureRequest,
  example: { input: "page.html", options: { width: 390, full_page: true } },
  handle: (request) =>
    new Task<Capture>(async (job) => (await import("./capture.ts")).capture(request, job)),
  concise: ({ geometry_manifest: _manifest, sha256: _sha256, ...shown }: Capture) => shown,
});
