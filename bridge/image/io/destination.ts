import { hash } from "node:crypto";
import { access, constants, lstat, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, extname } from "node:path";
import { VisionError } from "../../../shared/errors.ts";
import { outputId, outputs } from "../../store/outputs.ts";
import { resolveOutputPath } from "./paths.ts";
import type { Source } from "./source.ts";

export type Format = "png" | "jpeg" | "webp" | "svg";

export interface Destination {
  /** The file or folder that the caller named, if any. */
  out?: string;
  /** Whether `out` may be a file that we did not write, or that has been changed since. */
  overwrite?: boolean;
  /** Begins the name of a file that the caller did not name, such as "crop". */
  stem: string;
  /** What the picture was made from. These are never replaced, and `forget` follows them to it. */
  inputs: Pick<Source, "path" | "sha256">[];
  /** Of the bytes that are handed over. PNG by default. */
  format?: Format;
}

/** A job's context, or a call's, which has no id. */
export interface Place {
  cwd: string;
  dataDir: string;
  id?: string;
}

/** What the caller left open is absent. */
interface Target {
  folder?: string;
  name?: string;
  format: Format;
  /** The id of our record of the file that is there. */
  replaces?: string;
}

const endings: Record<string, Format> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".webp": "webp",
  ".svg": "svg",
};

/** Where a picture would go, or an error that says why it may not. */
export async function findTarget(to: Destination, { cwd, dataDir }: Place): Promise<Target> {
  const { out, format: given = "png" } = to;
  if (!out) return { format: given };
  const path = resolveOutputPath(out, cwd);
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory() || /[\\/]$/.test(out)) {
    await checkFolder(path);
    return { folder: path, format: given };
  }

  const format = endings[extname(path).toLowerCase()];
  if (!format || (format === "svg") !== (given === "svg")) {
    throw new Error(`${path} does not end in ${given === "svg" ? ".svg" : ".png, .jpg or .webp"}`);
  }
  await checkFolder(dirname(path));
  const target = { folder: dirname(path), name: basename(path), format };
  const entry = await lstat(path).catch(() => undefined);
  if (!entry) return target;
  if (existing && !existing.isFile()) throw new Error(`${path} is not a regular file`);
  if (await isInput(path, to.inputs)) throw new Error(`${path} is one of the inputs`);
  // A rename would replace it all the same.
  if (existing && (existing.mode & 0o200) === 0) throw new Error(`${path} is read-only`);

  const replaces = entry.isFile() ? await recordOf(path, dataDir) : undefined;
  if (replaces || to.overwrite) return { ...target, replaces };
  const message = `${path} exists, and is not a picture as DS-VISION wrote it. It was left alone.`;
  throw new VisionError("OUTPUT_NOT_WRITTEN", message, {
    manual_action: "Name another path in out, or set overwrite: true to replace that file.",
  });
}

async function recordOf(path: string, dataDir: string): Promise<string | undefined> {
  const bytes = await readFile(path).catch(() => undefined);
  const id = bytes && outputId({ path: await realpath(path), sha256: hash("sha256", bytes) });
  return id && (await outputs.get(dataDir, id)) && id;
}

/** A folder that is missing will be made in the nearest one that exists. */
async function checkFolder(folder: string): Promise<void> {
  const found = await stat(folder).catch(() => undefined);
  if (!found && dirname(folder) !== folder) return checkFolder(dirname(folder));
  if (!found?.isDirectory()) throw new Error(`${folder} is not a folder`);
  await access(folder, constants.W_OK);
}

/** Compares files, not names, which links and case-blind disks can disguise. */
async function isInput(path: string, inputs: Destination["inputs"]): Promise<boolean> {
  const identify = (file: string) =>
    stat(file, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => file,
    );
  const files = await Promise.all(inputs.flatMap((input) => input.path ?? []).map(identify));
  return files.includes(await identify(path));
}
