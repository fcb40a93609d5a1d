import { afterAll, afterEach, beforeAll } from "vitest";
import { startRig } from "./rig.ts";

/** One browser for a whole test file. The site and the settings are reset after each test. */
export function useRig(options?: Parameters<typeof startRig>[0]) {
  const rig = {} as Awaited<ReturnType<typeof startRig>>;
  beforeAll(async () => void Object.setPrototypeOf(rig, await startRig(options)));
  afterEach(async () => {
    rig.configure({});
    await rig.site.reset();
  });
  afterAll(() => rig.close());
  return rig;
}
