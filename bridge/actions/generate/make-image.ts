import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { readHeader } from "../../image/io/header.ts";
import { readSource, readSources } from "../../image/io/source.ts";
import { checkDestination, writePicture, type Destination } from "../../image/io/write.ts";
import { finishBeforeExit } from "../../jobs/exit.ts";
import { Task, type Context, type Job } from "../../jobs/job.ts";
import { nameOf } from "../../routes/in-order.ts";
import { collect, type Picture } from "./collect.ts";
import { claim, orderOnce } from "./orders.ts";
import type { ImageOutput, ImageRequest } from "./request.ts";
import { uploadsOf } from "./uploads.ts";

/** Checks the request, its inputs and where the picture will go, so that a mistake costs nothing. */
export async function planImage(
  request: ImageRequest,
  context: Context,
): Promise<Task<ImageOutput>> {
  const { prompt, size, inputs, out, overwrite } = request;
  const { cwd, dataDir, config } = context;
  const operation = request.operation ?? (inputs.length > 0 ? "edit" : "generate");
  if ((operation === "edit") !== inputs.length > 0) {
    throw new VisionError("INVALID_REQUEST", "inputs: edit needs some, and generate takes none.");
  }
  const routes = config.routes[operation];
  if (!routes) {
    throw new VisionError("INVALID_REQUEST", `operation: config.json has no routes.${operation}.`, {
      manual_action: `Have the user add routes.${operation} (docs/image-generation.md).`,
    });
  }

  const sources = await readSources(inputs, cwd, { signal: context.signal });
  const mask = request.mask ? await readSource(request.mask, cwd) : undefined;
  if (mask && (mask.width !== sources[0]?.width || mask.height !== sources[0].height)) {
    throw new VisionError("INVALID_REQUEST", "mask: it must have the size of the first input.");
  }
  const to = { out, overwrite, stem: "image", inputs: mask ? [...sources, mask] : sources };
  await checkDestination({ ...to, out: out || join(dataDir, "files", sep) }, context);

  const hashes = [sources.map(({ sha256 }) => sha256), mask?.sha256];
  const key = hash("sha256", JSON.stringify([dataDir, routes, prompt, size, hashes]));
  const megabytes = Math.min(...routes.map(({ max_megabytes }) => max_megabytes));

  const run = async (job: Job): Promise<ImageOutput> => {
    const order = { prompt, size, ...(await uploadsOf(sources, mask, megabytes, job.signal)) };
    const { delivery, attempts, warnings } = await orderOnce(key, routes, order, job);
    const picture = await collect(delivery, config).catch((error: unknown) => {
      if (!job.signal.aborted) claim(key);
      throw error;
    });
    const saved = await save(picture, to, job);
    if (job.signal.aborted) console.error(`The picture that was ordered is at ${saved.path}.`);
    else claim(key);
    return {
      operation,
      status: "completed",
      ...saved,
      route: nameOf(delivery.route),
      attempts,
      warnings: [...warnings, ...saved.warnings],
    };
  };
  const reuse = { key: [key, cwd, out, overwrite], keep: () => false };
  return new Task((job) => finishBeforeExit(run(job)), reuse);
}

/** A picture that was paid for goes to the data folder if `out` has stopped being free. */
async function save({ bytes, ...picture }: Picture, to: Destination, job: Job) {
  const warnings: Warning[] = [];
  const write = (out?: string) => writePicture(bytes, { ...to, out, format: picture.format }, job);
  const path = await write(to.out).catch((error: unknown) => {
    if (!to.out) throw error;
    const message = `${messageOf(error)} The picture is in the data folder instead.`;
    warnings.push({ code: "OUTPUT_NOT_WRITTEN", message });
    return write();
  });
  // `out` may have named another format.
  const written = await readFile(path);
  const { format } = await readHeader(written, path);
  const expires = !to.out || warnings.length > 0;
  const next = `This file is deleted after ${job.config.retention_days} days. Copy it to keep it.`;
  const sha256 = hash("sha256", written);
  return { path, ...picture, format, sha256, ...(expires && { next }), warnings };
}
