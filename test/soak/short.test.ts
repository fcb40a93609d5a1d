import { expect, test } from "vitest";
import { useRig } from "../e2e/use-rig.ts";
import { planJobs, soak } from "./soak.ts";

const rig = useRig();

test(
  "forty jobs under faults, beside a user, give no wrong answer, second send, hang or loss",
  { timeout: 180_000 },
  async () => {
    const { injected, acts } = await soak(rig, planJobs(40, 1), 1);
    expect(acts).toBeGreaterThan(0);
    expect(injected.length).toBeGreaterThanOrEqual(4);
  },
);
