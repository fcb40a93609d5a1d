import { VisionError } from "../../shared/errors.ts";
import { pasteUrl } from "../image/io/bytes.ts";
import type { Paste, Pastes, Result } from "../jobs/job.ts";
import { normalise } from "./normalise.ts";

/** How an input names pasted images: the newest, one by its place in the chat, or by its label. */
type Reference = { place?: number; label?: string };

const labelled = /^(?:\[ ?image ?#? ?(\d+) ?\]|image(?: #?|#)(\d+))$/i;
/** dsh's id of an attachment, alone or inside the text that stands for the image. */
const attachmentId = /^(?:\[[^\]]{0,100})?(sha256:[\da-f]{8})(?:[\da-f]{0,56}|\b[^\]]{0,400}\])$/;

function referenceIn(input: unknown): Reference | undefined {
  if (typeof input !== "string" || input.length > 600) return undefined;
  const text = input.trim().replace(/^(["'`])(.*)\1$/, "$2");
  const [isPasted, place] = /^pasted(?:: ?(\d+))?$/i.exec(text) ?? [];
  if (isPasted) return place ? { place: Number(place) } : {};
  const label = (labelled.exec(text) ?? attachmentId.exec(text))?.slice(1).find(Boolean);
  return label ? { label } : undefined;
}

export function inputsOf({ inputs }: Result): unknown[] {
  const list = normalise(inputs, { type: "array", items: { type: "string" } });
  return Array.isArray(list) ? list : [];
}

/** Puts the images in place of the inputs that name them. Without one, the chat is not read. */
export async function withPasted(request: Result, pastes: Pastes | undefined): Promise<Result> {
  const [inputs, mask] = [inputsOf(request), referenceIn(request.mask)];
  if (!pastes || !(mask || inputs.some(referenceIn))) return request;

  const messages = await pastes();
  const all = messages.flat().filter(({ byTool }) => !byTool);
  const urlsOf = (reference: Reference) =>
    Promise.all(
      choose(reference, messages).map(async (paste) =>
        pasteUrl(all.indexOf(paste) + 1, await paste.read()),
      ),
    );
  const expanded: unknown[] = [];
  for (const input of inputs) {
    const reference = referenceIn(input);
    expanded.push(...(reference ? await urlsOf(reference) : [input]));
  }
  const masks = mask && (await urlsOf(mask));
  if (masks && masks.length > 1) throw refusal("mask: it names several pasted images.", all.length);
  return {
    ...request,
    ...(inputs.length > 0 && { inputs: expanded }),
    ...(masks && { mask: masks[0] }),
  };
}

function choose({ place, label }: Reference, messages: Paste[][]): Paste[] {
  const all = messages.flat().filter(({ byTool }) => !byTool);
  const newest = messages.findLast(([first]) => first && !first.byTool);
  const found = label
    ? messages.flat().filter((paste) => paste.label === label)
    : all.filter((_, index) => index + 1 === place);
  // OpenCode counts from 1 in every message, and Claude Code may after a restart.
  if (new Set(found.map(({ id }) => id)).size > 1) {
    const places = found.map((paste) => `pasted:${all.indexOf(paste) + 1}`).join(", ");
    throw refusal(`Several images in this chat have that label: ${places}.`, all.length);
  }
  if (found.length > 0) return found.slice(0, 1);
  if (!newest) {
    throw new VisionError("INPUT_NOT_FOUND", "No image has been pasted into this chat.", {
      manual_action: "Pass the path of the image file, or ask the user to paste it.",
    });
  }
  if (place === undefined && label === undefined) return newest;
  throw refusal("This chat has no such pasted image.", all.length);
}

function refusal(message: string, count: number): VisionError {
  return new VisionError("INPUT_NOT_FOUND", message, {
    manual_action: `Pass "pasted" for the newest message's images, or "pasted:N" for the chat's Nth image, from 1 to ${count}.`,
  });
}
