import type * as z from "zod";
import { messageOf, toFailure, VisionError, type ErrorCode } from "../../shared/errors.ts";
import type { Action } from "../actions/definition.ts";
import { Task, type Context, type Result } from "../jobs/job.ts";
import { isObject } from "../jobs/pages.ts";
import { deliver } from "../jobs/present.ts";
import { chooseRoute as configuredRoute } from "../routes/choose.ts";
import { defaultConfig, describeIssues, readConfig, type Config } from "../store/config.ts";
import { expireRecords } from "../store/expiry.ts";
import { newRun } from "../store/runs.ts";
import { actions, optInTools } from "./catalogue.ts";
import { commonFields, schemaOf } from "./fields.ts";
import { findAction } from "./help.ts";
import { listActions, listTool, type Listing } from "./listing.ts";
import { normalise } from "./normalise.ts";
import { formsOfOutput, runTask, type ChooseRoute } from "./run-task.ts";

export type Caller = Omit<Context, "config"> & { tool?: string };

/** Request in, result out. It never throws: a failure is a result with the one key `error`. */
export async function call(
  request: unknown,
  { tool = "ds_vision", ...caller }: Caller,
  chooseRoute: ChooseRoute = configuredRoute,
): Promise<Result> {
  const context: Context = { ...caller, config: defaultConfig() };
  try {
    if (!isObject(request)) throw new VisionError("INVALID_REQUEST", "Send one JSON object.");
    const config = await readConfig(caller.dataDir);
    context.config = { ...config, ...parse(commonFields, request) };
    await expireRecords(caller.dataDir, config.retention_days).catch((error: unknown) =>
      console.error(`Old records were not deleted: ${messageOf(error)}`),
    );

    const action =
      tool === "ds_vision"
        ? findAction(actions, request.action || "analyze", "action")
        : findTool(tool, config);
    const outcome = await action.handle(parse(action.input, request, action.fieldErrors), context);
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

function findTool(name: string, config: Config): Action {
  const tool = optInTools(config).find((candidate) => candidate.name === name);
  if (tool) return tool;
  throw new VisionError(
    "INVALID_REQUEST",
    `There is no tool ${name}, or config.json does not enable it.`,
  );
}

function parse<Input extends z.ZodObject>(
  input: Input,
  request: Result,
  fieldErrors: Record<string, ErrorCode> = {},
): z.output<Input> {
  const parsed = input.safeParse(normalise(request, schemaOf(input)), {
    error: (issue) => (issue.input === undefined ? "required" : undefined),
  });
  if (parsed.success) return parsed.data;
  const codes = parsed.error.issues.map(({ path }) => fieldErrors[String(path[0])]);
  throw new VisionError(codes.find(Boolean) ?? "INVALID_REQUEST", describeIssues(parsed.error));
}
