import { VisionError } from "../../../shared/errors.ts";
import type { Context, Result } from "../../jobs/job.ts";
import { decodeAlike } from "../../image/io/decode.ts";
import { encodePng } from "../../image/io/encode.ts";
import { readSources } from "../../image/io/source.ts";
import { readingWarnings } from "../../image/io/warnings.ts";
import { writePicture } from "../../image/io/write.ts";
import { color, mask, palette } from "./colors.ts";
import { diff } from "./diff.ts";
import type { Measurement, Tools } from "./measurement.ts";
import { optionNames } from "./options.ts";
import { annotate, crop } from "./pictures.ts";
import type { Request } from "./request.ts";
import { size, snap, textlines, trapezoid } from "./shapes.ts";
import { tiltTest } from "./tilt-test.ts";

const measurements: Record<Request["operation"], Measurement> = {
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
};

export async function measure(request: Request, context: Context): Promise<Result> {
  const { operation, inputs = [], options = {} } = request;
  const measurement = measurements[operation];
  refuseMisfits(request, measurement);

  const sources = await readSources(inputs.slice(0, measurement.images), context.cwd);
  const images = await decodeAlike(sources);
  const warnings = sources.flatMap((source, index) => readingWarnings(source, images[index]!));
  const destination = { out: options.out, stem: operation, inputs: sources };
  const tools: Tools = {
    warn: (warning) => void warnings.push(warning),
    write: async (picture) => writePicture(await encodePng(picture), destination, context),
  };
  const result = await measurement.run(options, tools, ...images);
  return {
    operation,
    ...(images[0] && { w: images[0].width, h: images[0].height }),
    ...(warnings.length > 0 && { warnings }),
    ...result,
  };
}

function refuseMisfits(request: Request, { images, takes }: Measurement): void {
  const { operation, inputs = [], options = {} } = request;
  const invalid = (message: string) => new VisionError("INVALID_REQUEST", message);

  if (images > 0 && inputs.length !== images) {
    const wanted = images === 1 ? "one image" : "two images";
    throw invalid(`inputs: ${operation} takes ${wanted}, not ${inputs.length}.`);
  }
  const astray = optionNames.find((name) => request[name] !== undefined);
  if (astray) throw invalid(`${astray}: put it inside options.`);

  const taken = new Set([...takes, "unit"]);
  const foreign = Object.keys(options).find((name) => !taken.has(name));
  if (foreign) {
    throw invalid(`options.${foreign}: ${operation} takes ${takes.join(", ") || "no options"}.`);
  }
}
