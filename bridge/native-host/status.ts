import { toFailure, type Failure } from "../../shared/errors.ts";
import type { HostStatus } from "../../shared/popup.ts";
import { sendsToday } from "../store/account.ts";
import { defaultConfig, readConfig } from "../store/config.ts";
import { refusalOf } from "../store/pace.ts";
import type { Host } from "./commands.ts";
import { showFailure } from "./shown.ts";

/** A stop runs out, a day ends and config.json changes, with no event to say so. */
const recountMs = 20_000;

/** Sends the status now. Returns a function that sends it again if it has changed. */
export function reportStatus(
  host: Host,
  gate: () => Failure | undefined,
  send: (status: HostStatus) => void,
): () => void {
  let last = "";
  let reporting = Promise.resolve();

  function report(): void {
    reporting = reporting.then(async () => {
      const status = await statusOf(host, gate());
      if (JSON.stringify(status) !== last) send(status);
      last = JSON.stringify(status);
    });
  }

  report();
  setInterval(report, recountMs).unref();
  return report;
}

async function statusOf(host: Host, gate: Failure | undefined): Promise<HostStatus> {
  const account = host.accountState.account();
  const counts = { queue: host.queue.size(), sends_today: sendsToday(account) };
  try {
    const [{ pace, retention_days }] = await Promise.all([
      readConfig(host.dataDir),
      host.worker.whenReady(),
    ]);
    const refusal = refusalOf(account, pace, Date.now());
    const found = refusal ? toFailure(refusal) : gate;
    const obstacle = found && showFailure(found);
    return { ...counts, per_day: pace.per_day, retention_days, obstacle };
  } catch (error) {
    const obstacle = showFailure(toFailure(error));
    return { ...counts, per_day: defaultConfig().pace.per_day, obstacle };
  }
}
