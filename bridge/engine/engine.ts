import { messageOf, toFailure, VisionError } from "../../shared/errors.ts";
import type { Action } from "../actions/definition.ts";
import { Task, type Context, type Pastes, type Result } from "../jobs/job.ts";
import { isObject } from "../jobs/pages.ts";
import { deliver } from "../jobs/present.ts";
import { chooseRoute as configuredRoute } from "../routes/choose.ts";
import { defaultConfig, readConfig, type Config } from "../store/config.ts";
import { expireRecords } from "../store/expiry.ts";
import { newRun } from "../store/runs.ts";
import { actions, extraTools, optInTools } from "./catalogue.ts";
import { commonFields } from "./fields.ts";
import { findAction } from "./help.ts";
import { listActions, listTool, type Listing } from "./listing.ts";
import { parseFields, parseRequest } from "./parse.ts";
import { withPasted } from "./pasted.ts";
import { formsOfOutput, runTask, type ChooseRoute } from "./run-task.ts";

export type Caller = Omit<Context, "config"> & { tool?: string; pastes?: Pastes };

/** Request in, result out. It never throws: a failure is a result with the one key `error`. */
export async function call(
  request: unknown,
  { tool = "ds_vision", pastes, ...caller }: Caller,
  chooseRoute: ChooseRoute = configuredRoute,
): Promise<Result> {
  const context: Context = { ...caller, config: defaultConfig() };
  try {
    if (!isObject(request)) throw new VisionError("INVALID_REQUEST", "Send one JSON object.");
    const config = await readConfig(caller.dataDir);
    context.config = { ...config, ...parseFields(commonFields, request) };
    await expireRecords(caller.dataDir, config.retention_days).catch((error: unknown) =>
      console.error(`Old records were not deleted: ${messageOf(error)}`),
    );

    const action =
      tool === "ds_vision"
        ? findAction(actions, request.action || "analyze", "action")
        : findTool(tool, config);
    const input = parseRequest(action, await withPasted(request, pastes));
    const outcome = await action.handle(input, context);
    if (outcome instanceof Task) return await runTask(outcome, action, context, chooseRoute);
    // What `result` returns is another action's page already.
    if (action.name === "result") return { ...outcome };
    return await deliver({ ...newRun(action), ...formsOfOutput(action, outcome) }, context);
  } catch (error) {
    const failed = { ...newRun({ name: tool }), error: toFailure(error) };
    return deliver(failed, context).catch(() => ({ error: failed.error }));
  }
}

export async function listTools(dataDir: string): Promise<Listing[]> {
  // A wrong config.json must not hide the tool whose every call would name the mistake.
  const config = await readConfig(dataDir).catch(defaultConfig);
  return [listActions(actions), ...optInTools(config).map(listTool)];
}

export async function hasTool(name: string, dataDir: string): Promise<boolean> {
  if (name === "ds_vision") return true;
  // With a wrong config.json the call goes ahead, and its result names the mistake.
  const enabled = await readConfig(dataDir).then(optInTools, () =>
    extraTools.map(({ tool }) => tool),
  );
  return enabled.some((tool) => tool.name === name);
}

function findTool(name: string, config: Config): Action {
  const tool = optInTools(config).find((candidate) => candidate.name === name);
  if (tool) return tool;
  throw new VisionError(
    "INVALID_REQUEST",
    `There is no tool ${name}, or config.json does not enable it.`,
  );
}
