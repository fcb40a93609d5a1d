// The native host. The browser starts it, and anything stray on stdout would close the port.
import { openCalls, type Calls } from "../../shared/calls.ts";
import { fromWorker, type ToWorker } from "../../shared/native.ts";
import { readFrames, writeFrame } from "../socket/frames.ts";
import { dataDirectory } from "../store/files.ts";
import { answerClient } from "./clients.ts";
import { watchGate } from "./gate.ts";
import { listen } from "./listen.ts";
import { answerPopup, loadEngine } from "./popup-calls.ts";
import { createQueue } from "./queue.ts";
import { loadAccountState } from "./account-state.ts";
import { reportStatus } from "./status.ts";
import { linkToWorker } from "./worker-link.ts";

const send = (message: ToWorker) => writeFrame(process.stdout, message);

async function main(): Promise<void> {
  let report: (() => void) | undefined;
  const onChange = () => report?.();

  const dataDir = dataDirectory();
  const calls: Calls = openCalls(send, (request, call) => answerPopup(request, host, call));
  const worker = watchGate(linkToWorker(calls), onChange);
  const queue = createQueue(onChange);
  const accountState = await loadAccountState(dataDir, onChange);
  const host = { dataDir, worker, queue, accountState };

  async function hearWorker(): Promise<void> {
    for await (const frame of readFrames(process.stdin)) {
      const { data: message } = fromWorker.safeParse(frame);
      if (message?.type === "account") accountState.noteStatus(message.status);
      else if (message?.type === "hello") worker.introduce(message.build);
      else if (message?.type === "popup_opened") {
        // The user may have corrected config.json.
        onChange();
        void loadEngine();
      } else if (message) calls.receive(message);
    }
  }

  // When the browser or the worker dies, all that the host gets is the end of its input.
  const exit = () => void accountState.saved().then(() => process.exit(0));
  process.stdout.on("error", exit);
  process.once("SIGTERM", exit);
  hearWorker().then(exit, exit);
  await listen(dataDir, (socket, secret) => void answerClient(socket, secret, host));
  // The worker takes a first word as proof of a good start, so none is said before this point.
  report = reportStatus(host, worker.gate, (status) => send({ type: "status", status }));
}

void main();
