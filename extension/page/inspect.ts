import type { Inspection } from "../../shared/commands.ts";
import { toFailure, VisionError, type ErrorCode } from "../../shared/errors.ts";
import { controlNames, parts, type ControlName } from "./controls.ts";
import { howFound } from "./find.ts";
import { findGate } from "./gates.ts";
import { heardStop } from "./wire/account.ts";

/** The controls that no turn with an image can do without. */
const needed: [ControlName, ErrorCode, string][] = [
  ["composer", "COMPOSER_NOT_FOUND", "message field"],
  ["deep_think", "DEEP_THINK_CONTROL_NOT_FOUND", "DeepThink toggle"],
  ["send", "COMPOSER_NOT_FOUND", "Send button"],
  ["upload", "UPLOAD_CONTROL_NOT_FOUND", "file input"],
];

export function inspect(): Inspection {
  const found = Object.fromEntries(controlNames.map((name) => [name, howFound(name) ?? null]));
  const [, code, what] = needed.find(([name]) => !found[name]) ?? [];
  const gate = findGate() ?? (code && new VisionError(code, `The page has no ${what}.`));
  return {
    page_url: location.origin + location.pathname,
    gate: gate && toFailure(gate),
    shown_since: heardStop.at,
    // An empty chat has no answer to find, so this names what would be looked for.
    selectors: { ...found, final_response: parts.answer },
  };
}
