import { messageOf, toFailure, VisionError, type Failure } from "../../../shared/errors.ts";

/** A change that is worked out first and made later, so that a dry run says what a real one does. */
export interface PlannedChange {
  change: "add" | "update" | "remove" | "current" | "keep";
  path: string;
  /** Why something is kept. */
  problem?: string;
  apply?: () => Promise<unknown>;
}

export interface Step {
  name: string;
  change: PlannedChange["change"] | "failed";
  path?: string;
  problem?: string;
}

export interface Outcome {
  status: "completed" | "planned" | "failed";
  steps: Step[];
  next?: string;
  error?: Failure;
}

/** One agent's failure does not stop the others. Where there is nothing to plan, there is no step. */
export async function takeStep(
  name: string,
  makePlan: () => Promise<PlannedChange | undefined>,
  dryRun: boolean | undefined,
): Promise<Step[]> {
  try {
    const plan = await makePlan();
    if (!plan) return [];
    const { apply, ...step } = plan;
    if (!dryRun) await apply?.();
    return [{ name, ...step }];
  } catch (error) {
    return [{ name, change: "failed", problem: messageOf(error) }];
  }
}

export function conclude(steps: Step[], dryRun: boolean | undefined, next: string): Outcome {
  const failed = steps.filter(({ change }) => change === "failed").map(({ name }) => name);
  if (failed.length > 0) {
    const error = new VisionError("SETUP_FAILED", `Could not change: ${failed.join(", ")}.`, {
      manual_action: "Fix the problem that each failed step names, and run this again.",
    });
    return { status: "failed", steps, error: toFailure(error) };
  }
  return dryRun ? { status: "planned", steps } : { status: "completed", steps, next };
}
