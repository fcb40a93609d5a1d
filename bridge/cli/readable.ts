import { Document, isScalar, isSeq, visit } from "yaml";
import { failure } from "../../shared/errors.ts";
import type { Result } from "../jobs/job.ts";

/** A result as a person at a terminal reads it. */
export function readable(result: Result): string {
  const { data: error } = failure.safeParse(result.error);
  if (error) {
    const { code, message, manual_action, ...details } = error;
    return `${code}: ${message}\nNext: ${manual_action}\n${outline(details)}`.trimEnd();
  }
  const { action: _action, run_id: _run, ...fields } = result;
  const { answer, answer_status, final_text, session_id, sends, cached, ...rest } = fields;
  if (typeof final_text !== "string") return outline(fields);

  const headline = typeof answer === "string" && `${answer}\n(${String(answer_status)})`;
  const cost = [cached ? "from the cache" : `sends: ${String(sends)}`, session_id];
  const more = outline({ ...rest, status: undefined });
  const parts = [headline, final_text.trimEnd(), more, cost.filter(Boolean).join(" · ")];
  return parts.filter(Boolean).join("\n\n");
}

/** YAML with no empty list of warnings, in which a box, a row or a flat item takes one line. */
function outline(fields: Result): string {
  const isEmpty = (key: string, value: unknown) =>
    value === undefined || (key === "warnings" && Array.isArray(value) && value.length === 0);
  const kept = Object.entries(fields).filter(([key, value]) => !isEmpty(key, value));
  if (kept.length === 0) return "";
  const document = new Document(Object.fromEntries(kept), { aliasDuplicateObjects: false });
  visit(document, {
    Collection(key, node) {
      const values = node.items.map((item) => (isScalar(item) ? item.value : undefined));
      const isNumbers = isSeq(node) && values.every((value) => typeof value === "number");
      node.flow = isNumbers || (typeof key === "number" && JSON.stringify(node).length < 160);
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
}
