import type { Call } from "../../shared/calls.ts";
import type { Turn } from "../../shared/commands.ts";
import { toFailure } from "../../shared/errors.ts";
import type { PageCommand } from "../tab-messages.ts";
import { calibrate } from "./calibration/calibrate.ts";
import { dropUnfitPicks } from "./calibration/drop.ts";
import { asFile } from "./chips.ts";
import { throwIfGated, whenDrawn } from "./gates.ts";
import { inspect } from "./inspect.ts";
import { recall, remember } from "./memory.ts";
import { claim, tab, throwIfUserActed } from "./occupancy.ts";
import { report } from "./report.ts";
import { checkSavedChat, openNewChat } from "./turn/open-chat.ts";
import { takeTurn } from "./turn/take-turn.ts";
import { tidy, type Traces } from "./turn/tidy.ts";
import { lookAtPage } from "./watch-page.ts";
import { noteStop } from "./wire/account.ts";

/** Settles when the last turn has been tidied away, which happens after its answer has left. */
let atRest: Promise<unknown> = Promise.resolve();

export async function runCommand(command: PageCommand, call: Call): Promise<unknown> {
  const { signal } = call;
  const onlyLooks = command.type === "inspect" || command.type === "report";
  if (!onlyLooks) await atRest;
  await recall();
  await whenDrawn(signal);

  switch (command.type) {
    case "inspect":
      return inspect();
    case "report":
      return report();
    case "claim":
      await lookAtPage();
      dropUnfitPicks();
      return claim(command.isFresh, command.mustLoad);
    case "open_chat":
      throwIfUserActed();
      return command.chat ? checkSavedChat(command.chat, signal) : openNewChat(signal);
    case "pick":
      throwIfGated();
      await calibrate(call).finally(() => (tab.isClaimed = false));
      return inspect();
    case "forget_picks":
      await remember({ picks: {}, dropped: [], unreported: [] });
      return inspect();
    case "turn":
      return runTurn(command, call);
  }
}

async function runTurn(turn: Turn, call: Call): Promise<unknown> {
  const files = turn.images.map((type, index) => {
    const parts = call.chunks.filter(({ image }) => image === index);
    return asFile(
      parts.map(({ base64 }) => Uint8Array.fromBase64(base64)),
      type,
      index,
    );
  });
  const traces: Traces = { over: new AbortController() };
  const answer = takeTurn(turn, files, traces, call);
  atRest = Promise.allSettled([answer]).then(async ([outcome]) => {
    tab.hasFailed = outcome.status === "rejected";
    if (outcome.status === "rejected") noteStop(toFailure(outcome.reason).code);
    await tidy(traces).catch(() => (tab.hasFailed = true));
    traces.over.abort();
    tab.isClaimed = false;
  });
  // The job may go on in another tab, which must not load with our toggles.
  return answer.finally(() => (traces.sent ? undefined : atRest));
}
