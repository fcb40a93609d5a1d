import { execFileSync, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { startScreen } from "../screen.ts";

/** A virtual desktop with a window manager. It needs Xvfb, openbox, xdotool, xprop and ffplay. */
export async function startDesktop() {
  const screen = await startScreen();
  const env = { ...process.env, DISPLAY: screen.display };
  const programs = [spawn("openbox", { env, stdio: "ignore" })];
  const xdotool = (...args) => execFileSync("xdotool", args, { env, encoding: "utf8" }).trim();
  const xprop = (name) => execFileSync("xprop", ["-root", name], { env, encoding: "utf8" });
  while (!xprop("_NET_SUPPORTING_WM_CHECK").includes("0x")) await sleep(50);
  return {
    display: screen.display,
    activeWindow: () => xdotool("getactivewindow", "getwindowname"),
    xdotool,
    /** The windows' ids, from the bottom to the top. */
    stack: () => (xprop("_NET_CLIENT_LIST_STACKING").match(/0x\w+/g) ?? []).map(Number),
    async cover() {
      const blank = [
        "-f",
        "lavfi",
        "color=size=64x64:rate=1",
        "-fs",
        "-alwaysontop",
        "-window_title",
        "cover",
      ];
      programs.push(spawn("ffplay", blank, { env, stdio: "ignore" }));
      xdotool("search", "--sync", "--onlyvisible", "--name", "^cover$", "windowactivate", "--sync");
      await sleep(500);
    },
    async minimiseBrowser() {
      xdotool("search", "--onlyvisible", "--class", "chromium", "windowminimize", "%@");
      await sleep(500);
    },
    close() {
      for (const program of programs) program.kill("SIGKILL");
      screen.close();
    },
  };
}
