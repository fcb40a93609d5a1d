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
    const all = new Set(warnings.filter((one) => one.code === code).map(({ message }) => message));
    const messages = [...all].slice(0, mostOfOneCode);
    const more = all.size - messages.length;
    if (more > 0) messages.push(`${messages.pop()} (And ${more} more like this.)`);
    return messages.map((message) => ({ code, message }));
  });
}
