import { execFileSync } from "node:child_process";

/** The processes whose command line names the rig's data folder: its browser and its host. */
export function processesOf({ dataDir }) {
  return execFileSync("ps", ["-ww", "-eo", "pid=,rss=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(dataDir))
    .map((line) => {
      const [, pid, rssKb, args] = /(\d+)\s+(\d+) (.*)/.exec(line);
      return { pid: Number(pid), mb: rssKb / 1024, isHost: args.endsWith("host.js") };
    });
}

async function closeTargets(rig, isVictim) {
  const targets = await (await fetch(`${rig.devtools()}/json/list`)).json();
  for (const { id } of targets.filter(isVictim)) await fetch(`${rig.devtools()}/json/close/${id}`);
}

/** Ways to break one hop, none of which attaches a debugger to a page. */
export const kills = {
  host(rig) {
    for (const { pid, isHost } of processesOf(rig)) if (isHost) process.kill(pid, "SIGKILL");
  },
  worker: (rig) => closeTargets(rig, ({ type }) => type === "service_worker"),
  async tab(rig) {
    // A browser closes with its last tab.
    const targets = await (await fetch(`${rig.devtools()}/json/list`)).json();
    if (!targets.some(({ url }) => url === "about:blank")) {
      await fetch(`${rig.devtools()}/json/new?about:blank`, { method: "PUT" });
    }
    await closeTargets(rig, ({ type, url }) => type === "page" && url.includes("deepseek"));
  },
  async browser(rig) {
    process.kill(rig.browserPid, "SIGKILL");
    await rig.closeBrowser();
  },
};

export function residentMb(pid) {
  return Math.round(
    execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" }) / 1024,
  );
}
