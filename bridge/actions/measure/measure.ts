import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { decodeAlike } from "../../image/io/decode.ts";
import { readSources } from "../../image/io/source.ts";
import { readingWarnings } from "../../image/io/warnings.ts";
import { writePicture } from "../../image/io/write.ts";
import { Task, type Context, type Job } from "../../jobs/job.ts";
import { color, mask, palette } from "./colors.ts";
import { diff } from "./diff.ts";
import { layout } from "./layout.ts";
import type { Measurement, Tools } from "./measurement.ts";
import { annotate, crop, trace } from "./pictures.ts";
import type { Request } from "./request.ts";
import { size, snap, textlines, trapezoid } from "./shapes.ts";
import { text } from "./text.ts";
import { tiltTest } from "./tilt-test.ts";
import { invalidOption } from "./units.ts";

const table = {
  text,
  layout,
  size,
  color,
  mask,
  textlines,
  trapezoid,
  diff,
  "tilt-test": tiltTest,
  palette,
  snap,
  crop,
  annotate,
  trace,
};

type Operation = Request["operation"];
type Outputs = { [Name in Operation]: Awaited<ReturnType<(typeof table)[Name]["run"]>> };
const measurements: { [Name in Operation]: Measurement<Outputs[Name]> } = table;

export type MeasureOutput<Name extends Operation = Operation> = {
  [Each in Name]: { operation: Each; w?: number; h?: number; warnings?: Warning[] } & Outputs[Each];
}[Name];

export function measure(
  request: Request,
  context: Context,
): Promise<MeasureOutput> | Task<MeasureOutput> {
  const measurement = measurements[request.operation];
  refuseMisfits(request, measurement);
  const run = (within: Context) => measureWith(request.operation, request, within);
  return measurement.slow || request.options?.explain ? new Task(run) : run(context);
}

async function measureWith<Name extends Operation>(
  operation: Name,
  { inputs = [], options = {} }: Request,
  context: Context | Job,
): Promise<MeasureOutput<Name>> {
  const measurement = measurements[operation];
  const { signal, cwd } = context;
  const { out, overwrite, pages } = options;
  const sources = await readSources(inputs.slice(0, measurement.images), cwd, { pages, signal });
  if (sources.length > measurement.images && !measurement.everyPage) {
    throw invalidOption("pages", `${operation} takes one page of a PDF. Name it, such as 1.`);
  }
  // A job's record holds what was read, and must go when the image is forgotten.
  if ("noteImages" in context) context.noteImages(sources);
  const images = await decodeAlike(sources.slice(0, measurement.images), signal);
  const warnings = images.flatMap((image, index) => readingWarnings(sources[index]!, image));
  const destination = { out, overwrite, stem: operation, inputs: sources };
  const tools: Tools = {
    sources,
    signal,
    context,
    warn: (warning) => void warnings.push(warning),
    write: (picture, format) => writePicture(picture, { ...destination, format }, context),
  };
  const output = await measurement.run(options, tools, ...images);
  return {
    operation,
    ...(images[0] && { w: images[0].width, h: images[0].height }),
    ...(warnings.length > 0 && { warnings }),
    ...output,
  };
}

function refuseMisfits(request: Request, { images, takes }: Measurement<object>): void {
  const { operation, inputs = [], options = {} } = request;
  const invalid = (message: string) => new VisionError("INVALID_REQUEST", message);

  if (images > 0 && inputs.length !== images) {
    const wanted = images === 1 ? "one image" : "two images";
    throw invalid(`inputs: ${operation} takes ${wanted}, not ${inputs.length}.`);
  }
  const taken = new Set<string>([...takes, "unit"]);
  if (images > 0) taken.add("pages");
  if (taken.has("out")) taken.add("overwrite");
  const foreign = Object.keys(options).find((name) => !taken.has(name));
  if (foreign) {
    throw invalid(`options.${foreign}: ${operation} takes ${takes.join(", ") || "no options"}.`);
  }
}
