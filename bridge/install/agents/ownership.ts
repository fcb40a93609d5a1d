import { readFileSync } from "node:fs";
import { join } from "node:path";
import { leavesOf } from "./leaves.ts";
import { serverName } from "./server.ts";

/** An entry may have our name and start some other server. One that starts nothing is ours to fill. */
export function refuseAnotherServer(entry: unknown): void {
  if (!startsAnotherServer(entry)) return;
  throw new Error(`its entry ${serverName} starts another server, so rename or remove that`);
}

function startsAnotherServer(entry: unknown): boolean {
  const leaves = leavesOf(entry ?? {}).filter(([keys]) => !keys.at(-2)?.startsWith("env"));
  const valuesOf = (name: RegExp) =>
    leaves.flatMap(([keys, value]) => (name.test(keys.at(-1) ?? "") && value) || []).map(String);
  if (valuesOf(/url$/i).length > 0) return true;
  const words = [...valuesOf(/^command$/), ...valuesOf(/^args$/)];
  return words.length > 0 && !startsOurServer(words);
}

/** From any data folder or checkout, from PATH or through npx: as `setup` or a person writes it. */
function startsOurServer(words: string[]): boolean {
  if (words.at(-1) !== "mcp") return false;
  const [program = "", ...before] = words.slice(0, -1).reverse();
  const path = program.replaceAll("\\", "/");
  if (path.endsWith("/bin/ds-vision.mjs")) return true;
  const [, root] = /^(.*)\/dist\/bridge\/cli\.js$/.exec(path) ?? [];
  if (root !== undefined) return root.endsWith(serverName) || isOurPackage(root);
  // After `uvx` or `docker run`, the same name is somebody else's package.
  const isRunner = (word: string) =>
    /^(?:-y|--yes|\/c)$|(?:^|[\\/])(?:npx|cmd|node)(?:\.\w+)?$/.test(word);
  return (
    /(?:^|\/)ds-vision(?:\.cmd|@[\w.^~-]+)?$/.test(path) &&
    !path.startsWith("@") &&
    before.every(isRunner)
  );
}

function isOurPackage(root: string): boolean {
  try {
    return /"name":\s*"ds-vision"/.test(readFileSync(join(root, "package.json"), "utf8"));
  } catch {
    return false;
  }
}
