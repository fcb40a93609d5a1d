// The popup keeps its own copy of recent questions and images, in the browser's profile, where only
// the extension can delete it. So a deletion leaves word here, and the native host passes it on.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as z from "zod";
import { isProfileOpen, profileFolder } from "../socket/profile.ts";
import { collection, newId } from "./collection.ts";
import type { Leftover } from "./erase-outputs.ts";

const erasure = {
  erasure_id: z.string(),
  /** In milliseconds since the epoch. What was asked later stays. */
  at: z.number(),
  /** The SHA-256 of each image's hash, run id and session id, so that this is no trace of them. */
  digests: z.union([z.array(z.string()), z.literal("all")]),
};
export type Erasure = z.infer<z.ZodObject<typeof erasure>>;

/** The host removes each once the extension has carried it out. */
export const erasures = collection("erasures", erasure);

const mostWaitMs = 2000;

/** Has the popup delete its copies, and says so if that has not happened yet. */
export async function erasePopupCopies(
  dataDir: string,
  traces: string[] | "all",
): Promise<Leftover[]> {
  const path = profileFolder(dataDir);
  if (!existsSync(path)) return [];
  const erasure_id = newId("erasure");
  const digests = traces === "all" ? traces : traces.map((trace) => hash("sha256", trace));
  await erasures.put(dataDir, erasure_id, { erasure_id, at: Date.now(), digests });

  const end = (await isProfileOpen(dataDir)) ? Date.now() + mostWaitMs : 0;
  while (Date.now() < end) {
    await setTimeout(25);
    if (!(await erasures.get(dataDir, erasure_id))) return [];
  }
  const reason = "If the popup has a copy, it goes when the DS-VISION window next connects.";
  return [{ path, reason }];
}
