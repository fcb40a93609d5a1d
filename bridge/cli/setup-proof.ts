import { randomInt } from "node:crypto";
import { fromFailure, toFailure, VisionError } from "../../shared/errors.ts";
import { drawTag, tagSize } from "../image/io/draw.ts";
import { encodeUpload } from "../image/io/encode.ts";
import { chooseRoute } from "../routes/choose.ts";
import type { Config } from "../store/config.ts";
import type { ApiEntry } from "../store/opt-in-settings.ts";

const size = { width: 448, height: 224 };
const dot = 8;
/** The key stays in this process until it has been proved. */
const keyVariable = "DS_VISION_NEW_KEY";

/** Asks for a number that only the picture holds, since some gateways drop images and still answer. */
export async function proveRoute(
  entry: ApiEntry,
  key: string,
  { dataDir, config }: { dataDir: string; config: Config },
): Promise<void> {
  const number = randomInt(10_000, 100_000);
  const { width, height } = tagSize(number, dot);
  const canvas = { ...size, data: new Uint8Array(size.width * size.height * 3).fill(255) };
  drawTag(canvas, number, [80, 70, 80 + width, 70 + height], dot, [0, 90, 200]);
  const images = [await encodeUpload(canvas, false)];

  process.env[keyVariable] = key;
  const routes = {
    understand: [key ? { ...entry, api_key_env: keyVariable } : entry],
    fallbacks: [],
  };
  const route = chooseRoute("understand", { dataDir, config: { ...config, routes } });
  const prompt = "Which number is written on the blue plate? Reply with its digits alone.";
  const { text } = await route
    .ask({ prompt, images }, new AbortController().signal)
    .catch(notSaved);
  if (text.replaceAll(/[\s,]/g, "").includes(String(number))) return;
  const message = `${route.name} did not read ${number} in the picture. It said: ${text.slice(0, 200)}`;
  notSaved(new VisionError("SETUP_FAILED", message));
}

/** These steps would speak of config.json, which does not hold the route yet. */
function notSaved(error: unknown): never {
  const failure = toFailure(error);
  const checkModel =
    "Check the address, and pass a --model that the provider serves and that reads images.";
  const steps: Partial<Record<string, string>> = {
    SETUP_FAILED: checkModel,
    ROUTE_REQUEST_REJECTED: checkModel,
    ROUTE_KEY_MISSING: "Give the key alone.",
    ROUTE_BLOCKED: "Check the network, or pass --proxy.",
    ROUTE_UNAVAILABLE: "Check the address, the network and the provider's status, or pass --proxy.",
  };
  const step = steps[failure.code] ?? failure.manual_action;
  throw fromFailure({ ...failure, manual_action: `Nothing was saved. ${step}` });
}
