import type { Chunk, Progress } from "../../shared/commands.ts";
import type { PageCommand } from "../tab-messages.ts";
import { pickControls } from "./calibration/pick.ts";
import { throwIfGated, whenDrawn } from "./gates.ts";
import { inspect } from "./inspect.ts";
import { recall, remember } from "./memory.ts";
import { occupancyOf } from "./occupancy.ts";
import { report } from "./report.ts";
import { asFile } from "./turn/attach.ts";
import { checkSavedChat, openNewChat } from "./turn/open-chat.ts";
import { takeTurn } from "./turn/take-turn.ts";
import { tidy, type Traces } from "./turn/tidy.ts";

let hasFailed = false;
/** Settles when the last turn has been tidied away, which happens after its answer has left. */
let atRest: Promise<unknown> = Promise.resolve();

export async function runCommand(
  command: PageCommand,
  chunks: Chunk[],
  tell: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<unknown> {
  const onlyLooks = command.type === "inspect" || command.type === "report";
  if (!onlyLooks) await atRest;
  await recall();
  await whenDrawn(signal);

  switch (command.type) {
    case "inspect":
      return inspect();
    case "report":
      return report();
    case "occupancy":
      return occupancyOf(hasFailed);
    case "open_chat":
      return command.chat ? checkSavedChat(command.chat, signal) : openNewChat(signal);
    case "pick":
      throwIfGated();
      await pickControls(
        (name) => tell({ type: "phase", phase: { step: "picking", name } }),
        signal,
      );
      return inspect();
    case "forget_picks":
      await remember({ picks: {} });
      return inspect();
    case "turn": {
      const files = command.images.map((type, index) => {
        const parts = chunks
          .filter(({ image }) => image === index)
          .map(({ base64 }) => Uint8Array.fromBase64(base64));
        return asFile(parts, type, index);
      });
      const traces: Traces = { flipped: new Set(), isNewChat: !command.chat };
      const answer = takeTurn(command, files, traces, tell, signal);
      atRest = Promise.allSettled([answer])
        .then(([{ status }]) => {
          hasFailed = status === "rejected";
          return tidy(traces);
        })
        .catch(() => (hasFailed = true));
      return answer;
    }
  }
}
