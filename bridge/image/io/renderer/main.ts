// SVG, PDF and HEIC are drawn in this process. A tiny file can keep their renderers busy for hours
// in code that nothing interrupts, and they log to stdout, where MCP messages travel.
import { Worker } from "node:worker_threads";
import { mostRendererBytes, type Rendered, type Reply, type Request } from "./messages.ts";

const partBytes = 4 * 1024 * 1024;

// On a thread of its own, since a renderer may never give this one back.
const watchdog = `
  const { parent, mostBytes } = require("node:worker_threads").workerData;
  setInterval(() => {
    try {
      process.kill(parent, 0);
      if (process.memoryUsage.rss() < mostBytes) return;
    } catch {}
    process.kill(process.pid, "SIGKILL");
  }, 100);`;
const workerData = { parent: process.ppid, mostBytes: mostRendererBytes };
new Worker(watchdog, { eval: true, execArgv: [], workerData }).unref();

let file: Buffer = Buffer.alloc(0);

async function render(request: Request): Promise<Rendered> {
  switch (request.do) {
    case "measure svg":
      return (await import("./svg.ts")).measure(file);
    case "draw svg":
      return (await import("./svg.ts")).draw(file, request.size);
    case "measure pdf":
      return (await import("./pdf.ts")).measure(file, request.ranges);
    case "draw pdf":
      return (await import("./pdf.ts")).draw(file, request.page, request.size);
    case "draw heic": {
      const images = await (await import("heic-decode")).default.all({ buffer: file });
      const { data, width, height } = await images[request.page]!.decode();
      return { sizes: [{ width, height }], data: new Uint8Array(data.buffer) };
    }
  }
}

const send = (reply: Reply) => new Promise((resolve) => process.send!(reply, resolve));

async function answer(request: Request): Promise<void> {
  try {
    const { data = new Uint8Array(), ...report } = await render(request);
    for (let at = 0; at < data.length; at += partBytes) {
      const part = data.subarray(at, at + partBytes);
      await send({ type: "pixels", part, at, length: data.length });
    }
    await send({ type: "done", report });
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    await send({ type: "failed", name, message });
  }
}

process.on("message", ({ request, bytes }: { request: Request; bytes?: Buffer }) => {
  file = bytes ?? file;
  void answer(request);
});
