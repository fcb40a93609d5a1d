import { hash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { VisionError } from "../../../shared/errors.ts";
import { Task, type Context, type Job, type Result } from "../../jobs/job.ts";
import { decode } from "../../image/io/decode.ts";
import { damaged } from "../../image/io/header.ts";
import { openImage, openRaster } from "../../image/io/sharp.ts";
import { readSource, readSources, type Source } from "../../image/io/source.ts";
import { nameOf, tryInOrder } from "../../routes/in-order.ts";
import type { Attempt, Upload } from "../../routes/route.ts";
import { runFolder } from "../../store/files.ts";
import { orderImage, type ImageRoute, type Order } from "./image-api.ts";
import type { ImageRequest } from "./request.ts";

const longestSide = 4096;

/** Checks the request and reads its inputs, so that a mistake costs nothing. */
export async function planImage(request: ImageRequest, { cwd, config }: Context): Promise<Task> {
  const { prompt, size, inputs } = request;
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

  const sources = await readSources(inputs, cwd);
  const mask = request.mask ? await readSource(request.mask, cwd) : undefined;
  if (mask && (mask.width !== sources[0]?.width || mask.height !== sources[0].height)) {
    throw new VisionError("INVALID_REQUEST", "mask: it must have the size of the first input.");
  }
  return new Task(async (job) => {
    const images = await Promise.all(sources.map(toUpload));
    const order = { prompt, size, images, mask: mask && (await toUpload(mask)) };
    return { operation, status: "completed", ...(await makeImage(routes, order, job)) };
  });
}

/** Encoded anew, without metadata. Transparency stays, since it tells a provider what to paint. */
async function toUpload(source: Source): Promise<Upload> {
  const image = ["bmp", "heic"].includes(source.format)
    ? await openRaster(await decode(source))
    : await openImage(await source.bytes(), { autoOrient: true, failOn: "error" });
  const bytes = await image
    .resize(longestSide, longestSide, { fit: "inside", withoutEnlargement: true })
    .png()
    .toBuffer()
    .catch((error: unknown) => Promise.reject(damaged(source.name, error)));
  return { mime: "image/png", bytes };
}

async function makeImage(routes: ImageRoute[], order: Order, job: Job): Promise<Result> {
  const { dataDir, config } = job;
  const attempts: Attempt[] = [];
  const { value, warnings } = await tryInOrder(
    routes.map((route) => ({ name: nameOf(route), route })),
    ({ name, route }, signal, onUsage) => {
      job.report({ step: "asking", name });
      return orderImage(route, order, { dataDir, signal, onUsage });
    },
    { seconds: config.timeouts.turn_s, signal: job.signal, onAttempt: (one) => attempts.push(one) },
  );

  // The provider's own bytes, which may carry its mark of origin.
  const { bytes, ...picture } = value;
  const path = join(await runFolder(dataDir, job.id), `image.${picture.format}`);
  await writeFile(path, bytes, { mode: 0o600 });
  return {
    path,
    ...picture,
    sha256: hash("sha256", bytes),
    next: `This file is deleted after ${config.retention_days} days. Copy it to keep it.`,
    route: attempts.at(-1)?.route,
    attempts,
    warnings,
  };
}
