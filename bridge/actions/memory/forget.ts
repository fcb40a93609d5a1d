import type { Warning } from "../../../shared/warning.ts";
import { dropUnsavedRuns } from "../../jobs/records.ts";
import { stillRunning } from "../../jobs/running.ts";
import { erase, type Erased } from "../../store/erase.ts";
import { erasePopupCopies } from "../../store/erasures.ts";
import { hashStart, type Image } from "./images.ts";

export async function forget(
  images: Image[],
  ids: string[],
  dataDir: string,
): Promise<Omit<Erased, "ids"> & { warnings: Warning[] }> {
  const warnings = stillRunning();
  const erased = await erase(dataDir, { images: images.map(hashStart), ids });
  dropUnsavedRuns([...images.map(hashStart), ...ids, ...erased.ids]);
  const traces = [...images.map(({ sha256 }) => sha256), ...ids, ...erased.ids];
  // The popup holds no notes.
  const isNotesOnly = traces.every((trace) => trace.startsWith("note_"));
  const inPopup = isNotesOnly ? [] : await erasePopupCopies(dataDir, traces);
  return { removed: erased.removed, left: [...erased.left, ...inPopup], warnings };
}
