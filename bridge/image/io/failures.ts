import { cancellation, messageOf, VisionError } from "../../../shared/errors.ts";

/** For one picture or page. It is under the default `wait_s`, so the error comes within a call. */
export const mostSeconds = 30;

/** Ends at the time limit or when `signal` aborts, and names the file in whatever goes wrong. */
export async function readInTime<Value>(
  label: string,
  signal: AbortSignal | undefined,
  read: (limit: AbortSignal) => Promise<Value>,
): Promise<Value> {
  if (signal?.aborted) throw cancellation();
  const limit = new AbortController();
  const message = `${label} was not drawn within the limit of ${mostSeconds} s.`;
  const timer = setTimeout(
    () => limit.abort(new VisionError("INPUT_TOO_SLOW", message)),
    mostSeconds * 1000,
  );
  const cancel = () => limit.abort(cancellation());
  signal?.addEventListener("abort", cancel);
  try {
    return await new Promise<Value>((resolve, reject) => {
      limit.signal.addEventListener("abort", reject);
      read(limit.signal).then(resolve, reject);
    });
  } catch (error) {
    limit.signal.throwIfAborted();
    throw error instanceof VisionError ? error : unreadable(label, error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}

function unreadable(label: string, error: unknown): unknown {
  // The installation is at fault, and not the file.
  if (/Cannot find (?:module|package|native)|Could not load the/.test(messageOf(error)))
    return error;
  if (error instanceof Error && error.name === "PasswordException") {
    return new VisionError("INPUT_ENCRYPTED", `${label} needs a password.`);
  }
  const isOther = /unsupported image format|does not have <svg> root/.test(messageOf(error));
  return isOther ? unknownFormat(label) : damaged(label, error);
}

export function unknownFormat(label: string): VisionError {
  const message = `${label} is not a PNG, JPEG, WebP, GIF, BMP, ICO, TIFF, AVIF, HEIC, SVG or PDF file.`;
  return new VisionError("INPUT_NOT_AN_IMAGE", message, {
    manual_action:
      'Export it as PNG or PDF and pass that file. For a web page use action "capture", and for a video "video".',
  });
}

export function damaged(label: string, cause: unknown): VisionError {
  const reason = messageOf(cause).split("\n")[0]!.slice(0, 160).trim();
  return new VisionError("INPUT_NOT_AN_IMAGE", `${label} is truncated or damaged (${reason}).`);
}
