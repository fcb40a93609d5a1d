// The native host. The browser starts it, and anything stray on stdout would close the port.
import { fromWorker } from "../../shared/native.ts";
import { readFrames } from "../link/frames.ts";
import { dataDirectory } from "../store/files.ts";
import { answerClient } from "./clients.ts";
import { listen } from "./listen.ts";
import { createQueue } from "./queue.ts";
import { loadStanding } from "./standing.ts";
import { linkToWorker } from "./worker-link.ts";

const dataDir = dataDirectory();
const worker = linkToWorker(process.stdout);
const queue = createQueue(() => {});
const standing = await loadStanding(dataDir, () => {});
const desk = { dataDir, worker, queue, standing };

async function hearWorker(): Promise<void> {
  for await (const frame of readFrames(process.stdin)) {
    const { data: message } = fromWorker.safeParse(frame);
    if (message?.type === "account") standing.noteStatus(message.status);
    else if (message) worker.receive(message);
  }
}

// When the browser or the worker dies, all that the host gets is the end of its input.
const exit = () => void standing.saved().then(() => process.exit(0));
process.stdout.on("error", exit);
process.once("SIGTERM", exit);
hearWorker().then(exit, exit);
await listen(dataDir, (socket, secret) => void answerClient(socket, secret, desk));
