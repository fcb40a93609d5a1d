import { stringify } from "yaml";
import { failure } from "../../shared/errors.ts";
import type { Result } from "../jobs/job.ts";
import { isObject } from "../jobs/pages.ts";

/** A result as a person at a terminal reads it. */
export function readable(result: Result): string {
  const { data: error } = failure.safeParse(result.error);
  if (error) {
    const { code, message, manual_action, ...details } = error;
    const more = Object.keys(details).length > 0 ? stringify(details) : "";
    return `${code}: ${message}\nNext: ${manual_action}\n${more}`.trimEnd();
  }
  const { final_text, evidence_packet, session_id, sends, sends_today, cached } = result;
  if (typeof final_text !== "string") {
    return stringify(result, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();
  }
  const warnings = isObject(evidence_packet) ? evidence_packet.warnings : undefined;
  const rest = {
    ...(Array.isArray(warnings) && warnings.length > 0 && { warnings }),
    ...Object.fromEntries(
      Object.entries(result).filter(
        ([key, value]) => value !== undefined && !toldElsewhere.has(key),
      ),
    ),
  };
  const cost = cached ? "from the cache" : `sends: ${String(sends)} (${String(sends_today)} today)`;
  const extras = Object.keys(rest).length > 0 ? [stringify(rest, { lineWidth: 0 }).trimEnd()] : [];
  return [final_text.trimEnd(), ...extras, `${cost} · ${String(session_id)}`].join("\n\n");
}

/** What `final_text` and the last line already say, or a person does not need. */
const toldElsewhere = new Set(
  `action status question task_id run_id session_id round_session_ids stage evidence_mode verification_mode
  final_text rounds consensus counts evidence_packet boundary answer answer_status route cached sends
  sends_today attempts`.split(/\s+/),
);
