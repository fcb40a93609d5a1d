import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { scratchFolder } from "../scratch.ts";
import { run } from "./run.ts";

/** A host's own interface, in a tmux server of its own. */
export async function openTerminal(command, { home, env }, readyText) {
  const socket = join(scratchFolder(), "tmux");
  const tmux = (...args) =>
    run(["tmux", "-u", "-S", socket, ...args], home, { ...env, LANG: "C.UTF-8" });
  await tmux("new-session", "-d", "-x", "400", "-y", "80", ...command);
  onTestFinished(() => tmux("kill-server").then(() => {}));
  const screen = () => tmux("capture-pane", "-p");
  const shows = (text) => expect.poll(screen, { timeout: 120_000, interval: 500 }).toMatch(text);
  await shows(readyText);

  let sent = 0;
  async function paste(text, shown) {
    await tmux("set-buffer", text);
    await tmux("paste-buffer", "-p");
    await shows(shown);
  }
  return {
    shows,
    press: (key) => tmux("send-keys", key),
    /** A terminal pastes a dropped file as its path, which the host turns into an attachment. */
    drop: paste,
    async send(text) {
      const mark = text.startsWith("/") ? "" : ` ~${++sent}~`;
      await tmux("send-keys", "-l", text + mark);
      await shows(mark || text);
      await tmux("send-keys", "Enter");
    },
  };
}
