import { randomBytes } from "node:crypto";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inspection } from "../../../shared/commands.ts";
import {
  fromFailure,
  messageOf,
  toFailure,
  VisionError,
  type ErrorCode,
  type Failure,
} from "../../../shared/errors.ts";
import { findProfileBrowser } from "../../install/browser/find.ts";
import type { Context } from "../../jobs/job.ts";
import { askHost } from "../../socket/client.ts";
import { listedRoutes } from "../../routes/choose.ts";
import { nameOf } from "../../routes/in-order.ts";
import { readKey } from "../../routes/api/key.ts";
import { readAccount, sendsToday } from "../../store/account.ts";
import { newId } from "../../store/collection.ts";
import { ignoreMissing, privateFolder } from "../../store/files.ts";
import { refusalOf } from "../../store/pace.ts";

export interface Check {
  name: string;
  ok: boolean;
  code?: ErrorCode;
  message: string;
  manual_action: string | null;
}

export function failedCheck(
  name: string,
  { code, message, manual_action, retry_at }: Failure,
): Check {
  const until = retry_at ? ` Until ${retry_at}.` : "";
  return { name, ok: false, code, message: message + until, manual_action };
}

/** Room for the record of a long result. */
const recordBytes = 256 * 1024;

type Probe = (context: Context) => Promise<string>;

/** The hops of a question, in order. Each says what it found, or throws what to do. */
const hops: Record<string, Probe> = {
  async data_folder({ dataDir }) {
    const probe = join(dataDir, newId("probe"));
    try {
      await privateFolder(dataDir);
      // Only a real write tells of a full disk or a quota. Random bytes do not compress.
      await writeFile(probe, randomBytes(recordBytes), { flag: "wx", flush: true });
      return dataDir;
    } catch (error) {
      throw new VisionError(
        "OUTPUT_NOT_WRITTEN",
        `${dataDir} cannot be written: ${messageOf(error)}`,
        {
          manual_action:
            "Free some disk space or fix its rights, or set DS_VISION_DATA_DIR to another folder.",
        },
      );
    } finally {
      await rm(probe).catch(() => undefined);
    }
  },
  async routes({ dataDir, config }) {
    const entries = listedRoutes(config).filter((entry) => entry !== "browser");
    for (const entry of entries) await readKey(entry, dataDir);
    return `The keys are in place for ${[...new Set(entries.map(nameOf))].join(", ")}. No request was made.`;
  },
  async browser({ dataDir }) {
    const { name, path } = await findProfileBrowser(dataDir);
    return `${name} at ${path}`;
  },
  async extension(context) {
    await askHost({ type: "ping" }, context);
    return "The window, the native host and the extension answer.";
  },
  async page(context) {
    const { gate } = inspection.parse(await askHost({ type: "look", what: "inspect" }, context));
    if (gate) throw fromFailure(gate);
    return "Signed in, and the controls are found.";
  },
  async account({ dataDir, config }) {
    const account = await readAccount(dataDir);
    const refusal = refusalOf(account, config.pace, Date.now());
    if (refusal) throw refusal;
    return `${sendsToday(account)} of ${config.pace.per_day} sends used today.`;
  },
};

/** Checks each hop live, sending no message. The hops behind a broken one are not reached. */
export async function checkHops(context: Context): Promise<Check[]> {
  const checks: Check[] = [];
  const entries = listedRoutes(context.config);
  const isUsed = (name: string) =>
    name === "data_folder" ||
    entries.some((entry) => (entry === "browser") !== (name === "routes"));
  for (const [name, probe] of Object.entries(hops).filter(([name]) => isUsed(name))) {
    try {
      checks.push({ name, ok: true, message: await probe(context), manual_action: null });
    } catch (error) {
      return [...checks, failedCheck(name, toFailure(error))];
    }
  }
  return checks;
}

/** The records that could not be read and were set aside. */
export async function damagedRecords(dataDir: string): Promise<string[]> {
  const folder = join(dataDir, "damaged");
  return ((await readdir(folder).catch(ignoreMissing)) ?? []).map((name) => join(folder, name));
}
