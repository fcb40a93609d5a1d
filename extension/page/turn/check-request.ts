import * as z from "zod/mini";
import type { Turn } from "../../../shared/commands.ts";
import { VisionError, type ErrorCode } from "../../../shared/errors.ts";
import { blame } from "../calibration/drop.ts";
import type { ControlName } from "../controls.ts";
import { squeezed } from "../field.ts";
import { maybe, readJson } from "../wire/json.ts";

const completion = z.object({
  chat_session_id: maybe(z.string().check(z.regex(/^[\w-]{1,100}$/))),
  parent_message_id: maybe(z.nullable(z.number())),
  model_type: maybe(z.string()),
  prompt: maybe(z.string()),
  ref_file_ids: maybe(z.array(z.unknown())),
  thinking_enabled: maybe(z.boolean()),
  search_enabled: maybe(z.boolean()),
});
export type Completion = z.infer<typeof completion>;

export const readCompletion = (body: string): Completion | undefined => readJson(completion, body);

const differs = (seen: unknown, wanted: unknown) => seen !== undefined && seen !== wanted;

/** The page's own request shows what its controls really did. A field that it lacks proves nothing. */
export function requestFault(
  sent: Completion,
  { prompt, images, chat }: Turn,
  choseVision: boolean,
) {
  const parent = chat ? (chat.last_message_id ?? sent.parent_message_id) : null;
  const isElsewhere =
    differs(sent.parent_message_id, parent) || (chat && differs(sent.chat_session_id, chat.id));
  const faults: [isFault: boolean | undefined, ErrorCode, string, ControlName?][] = [
    [
      differs(sent.prompt && squeezed(sent.prompt), squeezed(prompt)),
      "COMPOSER_NOT_FOUND",
      "held another text",
      "composer",
    ],
    [
      differs(sent.ref_file_ids?.length, images.length),
      "UPLOAD_PREVIEW_NOT_VERIFIED",
      `held ${sent.ref_file_ids?.length} of ${images.length} images`,
    ],
    [
      differs(sent.thinking_enabled, true),
      "DEEP_THINK_NOT_VERIFIED_ENABLED",
      "had DeepThink off",
      "deep_think",
    ],
    [
      choseVision && differs(sent.model_type, "vision"),
      "VISION_MODE_NOT_VERIFIED_ENABLED",
      "was not in Vision mode",
      "vision",
    ],
    [
      isElsewhere,
      chat ? "SESSION_MISMATCH" : "NEW_CONVERSATION_NOT_VERIFIED",
      "went to another place in the chats",
    ],
  ];
  const [, code, what, control] = faults.find(([isFault]) => isFault) ?? [];
  if (!code) return undefined;
  const problem = `The message that the page sent ${what}, so its answer was discarded.`;
  const error = new VisionError(code, problem);
  return control ? blame(control, error) : error;
}
