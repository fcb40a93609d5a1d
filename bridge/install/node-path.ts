import { realpathSync } from "node:fs";

/** Under an Electron host, `process.execPath` starts a second app unless this is set. Node ignores it. */
export const runAsNode = { ELECTRON_RUN_AS_NODE: "1" };

/** A path to this Node that still works after its upgrade, and after this shell has closed. */
export function lastingPath(node: string): string {
  // fnm makes a link for each shell. Other links, such as nvm-windows's, outlast their targets.
  const path = node.includes("fnm_multishells") ? realpathSync(node) : node;
  // Homebrew and snap delete a version's folder when they upgrade, and keep a link to the newest.
  return path
    .replace(/\/Cellar\/(node(?:@\d+)?)\/[^/]+\//, "/opt/$1/")
    .replace(/^\/snap\/node\/\d+\//, "/snap/node/current/");
}
