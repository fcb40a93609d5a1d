import type * as z from "zod";
import { VisionError, type ErrorCode } from "../../shared/errors.ts";
import type { Action } from "../actions/definition.ts";
import type { Result } from "../jobs/job.ts";
import { isObject } from "../jobs/pages.ts";
import { describeIssues } from "../store/config.ts";
import { commonFields, optionsOf, schemaOf } from "./fields.ts";
import { normalise } from "./normalise.ts";

/** The engine reads these itself, but for the last, which Gemini CLI adds to every call. */
const notForActions = new Set(["action", ...Object.keys(commonFields.shape), "wait_for_previous"]);

export function parseFields<Input extends z.ZodObject>(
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

export function parseRequest(action: Action, request: Result): z.output<Action["input"]> {
  const own = Object.entries(request).filter(([name]) => !notForActions.has(name));
  refuseIgnoredOptions(action, request);
  return parseFields(action.input, Object.fromEntries(own), action.fieldErrors);
}

/** An option that has no effect would pass for one that had: the whole image for a region of it. */
function refuseIgnoredOptions({ name, input }: Action, request: Result): void {
  const known = optionsOf(input).map(([option]) => option);
  const astray = known.find((option) => !(option in input.shape) && isGiven(request[option]));
  if (astray) throw new VisionError("INVALID_REQUEST", `${astray}: put it inside options.`);

  const options = normalise(request.options, { type: "object" });
  if (!isObject(options)) return;
  const unknown = Object.keys(options).find((key) => !known.includes(key) && isGiven(options[key]));
  if (unknown === undefined) return;
  const takes = known.join(", ") || "no options";
  const advice = unknown in input.shape ? "Put it beside options" : `${name} takes ${takes}`;
  const message = `options: unknown option ${unknown.slice(0, 80)}. ${advice}.`;
  throw new VisionError("INVALID_REQUEST", message);
}

const isGiven = (value: unknown) => value !== undefined && value !== null && value !== "";
