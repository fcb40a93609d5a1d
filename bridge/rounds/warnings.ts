import { manualActions, toFailure } from "../../shared/errors.ts";
import type { Warning } from "../../shared/warning.ts";

/** A failure that the call survived: its code, what it cost the result, and the next step. */
export function warningFor(error: unknown, consequence: string): Warning {
  const { code, message, manual_action, retry_at } = toFailure(error);
  const retry = retry_at ? ` retry_at: ${retry_at}` : "";
  return { code, message: `${consequence} ${message} ${manual_action}${retry}` };
}

/** Whether a result lacks a round or a file that it was meant to have. */
export function isDegraded(warnings: Warning[]): boolean {
  return warnings.some(({ code }) => Object.hasOwn(manualActions, code));
}

const mostOfOneCode = 3;

/** Fifty photos must not bury one warning of another kind under fifty of the same. */
export function condense(warnings: Warning[]): Warning[] {
  return [...new Set(warnings.map(({ code }) => code))].flatMap((code) => {
    const ofCode = warnings.filter((one) => one.code === code);
    const all = [...new Map(ofCode.map((one) => [one.message, one])).values()];
    const [last, ...more] = all.splice(mostOfOneCode - 1);
    if (!last) return all;
    if (more.length === 0) return [...all, last];
    const message = `${last.message} (And ${more.length} more like this.)`;
    const ids = new Set([last, ...more].flatMap(({ media_ids = [] }) => media_ids));
    return [...all, { ...last, message, ...(ids.size > 0 && { media_ids: [...ids] }) }];
  });
}
