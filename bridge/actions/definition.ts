import type * as z from "zod";
import type { ErrorCode } from "../../shared/errors.ts";
import type { Context, Task } from "../jobs/job.ts";

/** The MCP schema, `help`, the command line and docs/tool.md all come from these objects. */
export interface Action<Input extends z.ZodObject = z.ZodObject, Output extends object = object> {
  name: string;
  /** The first sentence goes into the tool's listing; `help` and the docs give all of it. */
  description: string;
  /** Each field has a `.describe()`. The engine evens out how hosts send values before parsing. */
  input: Input;
  example: Record<string, unknown>;
  /** Codes that replace INVALID_REQUEST when the named field is wrong. */
  fieldErrors?: Record<string, ErrorCode>;
  /** Returns the result, or a task if the work uses a model or can take long. */
  handle(
    input: z.output<Input>,
    context: Context,
  ): Output | Task<Output> | Promise<Output | Task<Output>>;
  /** What `detail: "concise"` shows of the output, where that is less than all of it. */
  concise?(output: Output): object;
  /** All of a task's output that may reach the disk. Only this process can page through the rest. */
  recorded?(output: Output): object;
}

export function defineAction<Input extends z.ZodObject, Output extends object>(
  action: Action<Input, Output>,
): Action<Input, Output> {
  return action;
}
