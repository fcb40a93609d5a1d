import { expect, test } from "vitest";
import { useRig } from "../e2e/use-rig.ts";
import { planJobs, soak } from "./soak.ts";

const rig = useRig();

test(
  "forty jobs under faults give no wrong answer, second send or hang",
  { timeout: 180_000 },
  async () => {
    const { injected } = await soak(rig, planJobs(40, 1));
    expect(injected.length).toBeGreaterThanOrEqual(4);
  },
);
