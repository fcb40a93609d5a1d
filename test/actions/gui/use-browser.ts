import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, vi } from "vitest";
import { call } from "../../../bridge/engine/engine.ts";
import { browserProgram } from "./browser-program.ts";
import { localSite } from "./site.ts";

/** One browser for a file's tests, since starting it takes longer than most of them. */
export async function useBrowser() {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-"));
  const dataDir = join(folder, "data");
  const [browser, site] = await Promise.all([browserProgram(folder), localSite()]);

  function configure(settings = {}) {
    const allowed_hosts = ["app.test", "*.frames.test"];
    const config = { gui: { enabled: true, allowed_hosts, max_steps: 10_000, ...settings } };
    writeFileSync(join(dataDir, "config.json"), JSON.stringify(config));
  }

  async function gui(operation, fields = {}, confirm?) {
    const { signal } = new AbortController();
    const caller = { tool: "ds_vision_gui", cwd: folder, dataDir, signal, confirm };
    return JSON.parse(JSON.stringify(await call({ operation, detail: "full", ...fields }, caller)));
  }

  /** Opens a page that `site.run` can reach. A small viewport makes for quick screenshots. */
  async function show(body, size = { width: 640, height: 480 }) {
    const result = await gui("open", { url: site.livePage(body), ...size });
    expect(result).toMatchObject({ status: "ready" });
    return result;
  }

  mkdirSync(dataDir);
  configure();
  vi.stubEnv("DS_VISION_BROWSER", browser.path);
  afterAll(async () => {
    await gui("close");
    site.close();
    browser.stop();
    rmSync(folder, { recursive: true, force: true });
  });
  return { folder, dataDir, site, configure, gui, show };
}

/** The fields that aim an action at the `nth` element of a name. */
export function named({ snapshot_id, elements, error }, name, nth = 0) {
  expect(error).toBeUndefined();
  const element = elements.filter((candidate) => candidate.name === name)[nth];
  expect(element, `${name} among ${JSON.stringify(elements)}`).toBeDefined();
  return { snapshot_id, element_id: element.element_id };
}

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
