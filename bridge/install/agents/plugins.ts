// dsh and OpenCode load a plugin beside their entry. The files here only lead to the installed build.
import { mkdir, readFile, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ignoreMissing, replaceFile } from "../../store/files.ts";
import { appFolder, packageRoot } from "../app.ts";
import type { PlannedChange } from "./outcome.ts";
import type { Registrar, Site } from "./registrar.ts";
import { serverName } from "./server.ts";

/** By path from the agent's folder, each file's text for a data folder. */
type Files = Record<string, (dataDir: string) => string | Promise<string>>;

const notice = "Written by `ds-vision setup`, which replaces it";
const markOf = (dataDir: string) => `${notice}, for ${encodeURI(dataDir)}.`;
const script = (dataDir: string, code: string) => `// ${markOf(dataDir)}\n${code}\n`;
const built = (dataDir: string, file: string) =>
  JSON.stringify(join(appFolder(dataDir), "dist", "bridge", file));

export const opencodePlugin: Files = {
  [`plugins/${serverName}.js`]: (dataDir) =>
    script(
      dataDir,
      `import { createRequire } from "node:module";
export const DsVision = async (opencode) =>
  createRequire(import.meta.url)(${built(dataDir, "opencode.js")}).hooks(opencode);`,
    ),
};

/** Every profile finds a package here, and dsh serves a page's part only from a package. */
const dshPackage = `node_modules/${serverName}`;
export const dshPlugin: Files = {
  async [`${dshPackage}/package.json`](dataDir) {
    const { dsh } = await import("../../../package.json");
    const manifest = {
      name: serverName,
      description: markOf(dataDir),
      exports: {
        ".": "./index.cjs",
        "./client": "./client.js",
        "./package.json": "./package.json",
      },
      dsh: { client: dsh.client },
    };
    return `${JSON.stringify(manifest, null, 2)}\n`;
  },
  // dsh does not start at all if a plugin fails to load.
  [`${dshPackage}/index.cjs`]: (dataDir) =>
    script(
      dataDir,
      `try {
  module.exports = require(${built(dataDir, "dsh.js")});
} catch (error) {
  exports.apply = () => console.error("DS-VISION is off. Run \`ds-vision setup dsh\`.", error.message);
}`,
    ),
  [`${dshPackage}/client.js`]: async (dataDir) =>
    script(dataDir, await readFile(join(packageRoot, "dist", "dsh", "client.js"), "utf8")),
};

/** The files are there before the entry that needs them, and go after it. */
export function withPlugin(entry: Registrar, files: Files): Registrar {
  const find = (site: Site) =>
    Promise.all(
      Object.entries(files).map(async ([name, textFor]) => {
        const path = join(dirname(site.file), name);
        return { path, textFor, before: await readFile(path, "utf8").catch(ignoreMissing) };
      }),
    );
  return {
    async add(site, server) {
      const plan = await entry.add(site, server);
      const writes = new Map<string, string>();
      for (const { path, textFor, before } of await find(site)) {
        if (before?.includes(notice) === false) {
          throw new Error(`${path} was left alone: it is not ours, so rename or remove it.`);
        }
        const text = await textFor(server.env.DS_VISION_DATA_DIR!);
        if (text !== before) writes.set(path, text);
      }
      if (writes.size === 0) return plan;
      const apply = async () => {
        for (const [path, text] of writes) {
          await mkdir(dirname(path), { recursive: true });
          await replaceFile(path, text);
        }
        await plan.apply?.();
      };
      return { ...plan, change: plan.change === "current" ? "update" : plan.change, apply };
    },
    async remove(site, dataDir): Promise<PlannedChange | undefined> {
      const plan = await entry.remove(site, dataDir);
      const own = (await find(site)).filter(({ before }) => before?.includes(markOf(dataDir)));
      if (!own[0]) return plan;
      const folder = dirname(own[0].path);
      const apply = async () => {
        await plan?.apply?.();
        for (const { path } of own) await rm(path);
        // A folder stays if anything else is in it.
        await rmdir(folder).catch(() => undefined);
      };
      return { change: "remove", path: plan?.path ?? own[0].path, apply };
    },
  };
}
