import { join } from "node:path";
import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { dropUnsavedRuns } from "../../jobs/records.ts";
import { stillRunning } from "../../jobs/running.ts";
import { namedOutputs, type Leftover } from "../../store/erase-outputs.ts";
import { erasePopupCopies } from "../../store/erasures.ts";
import { deleteRecords } from "../../store/expiry.ts";
import { ownEntries } from "../../store/registry.ts";

export interface Purged {
  removed: Record<string, number>;
  left: Leftover[];
  warnings: Warning[];
}

/** `fields` is all else that the call held. Whatever its name, it may have been meant to narrow it. */
export async function purge(fields: Record<string, unknown>, dataDir: string): Promise<Purged> {
  const narrowing = Object.entries(fields).find(([name, value]) => !isIdle(name, value));
  if (narrowing) {
    const message = `${narrowing[0].slice(0, 80)}: purge deletes every session and run, so it takes no other field. Nothing was deleted.`;
    throw new VisionError("INVALID_REQUEST", message, {
      manual_action:
        'To delete one question or image, use action "memory" with operation "forget", and put the session_id or the image in inputs.',
    });
  }
  const warnings = stillRunning();
  dropUnsavedRuns();
  const left = await namedOutputs(dataDir);
  const removed = await deleteRecords(dataDir);
  if ((await ownEntries(dataDir, "notes")).length > 0) {
    left.push({ path: join(dataDir, "notes"), reason: "Notes go with memory forget." });
  }
  return { removed, left: [...(await erasePopupCopies(dataDir, "all")), ...left], warnings };
}

/** Some hosts fill in every listed field, with nothing or with its default. */
function isIdle(name: string, value: unknown): boolean {
  if (value === undefined || value === null) return true;
  return name !== "session_id" && (value === "auto" || JSON.stringify(value) === "{}");
}
