import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { messageOf, VisionError } from "../../shared/errors.ts";
import type { Action } from "../actions/definition.ts";
import { actions } from "../engine/catalogue.ts";
import { formsOf, optionsOf } from "../engine/fields.ts";
import { firstSentence } from "../engine/listing.ts";
import { normalise } from "../engine/normalise.ts";
import type { Result } from "../jobs/job.ts";
import { isObject } from "../jobs/pages.ts";
import { fieldsOfFlags, given } from "./question.ts";
import { runRequest } from "./run-request.ts";

/** `ds-vision <action> '<json>'`, or `ds-vision <action> <operation> <images> --<option> <value>`. */
export function addActionCommands(program: Command, wantsJson: () => boolean | undefined): void {
  for (const action of actions) {
    const command = program
      .command(action.name)
      .helpGroup("Actions, as over MCP:")
      .summary(firstSentence(action.description))
      .description(action.description)
      .argument(
        "[request...]",
        "the fields as JSON, - to read them from stdin, or an operation and its files",
      );
    let readFlags: (() => Result) | undefined;
    // Making the flags takes time that no other command should pay.
    program.hook("preSubcommand", (_, chosen) => {
      if (chosen === command) readFlags = addOptionFlags(command, action);
    });
    command.action(async (words: string[]) => {
      const fields = await fieldsOf(words, action);
      const { options, ...flags } = fieldsOfFlags(program.opts());
      const added = { ...options, ...given(readFlags?.() ?? {}) };
      const own = normalise(fields.options, { type: "object" }) ?? {};
      // What is no object stays, for the engine to refuse.
      const merged = isObject(own) &&
        Object.keys(added).length > 0 && { options: { ...own, ...added } };
      await runRequest({ ...fields, ...flags, ...merged, action: action.name }, wantsJson());
    });
  }
}

/** The field that plain words fill: the first of these that the action has. */
const wordFields = ["session_id", "job_id", "inputs", "input"];

async function fieldsOf(words: string[], { name, input }: Action): Promise<Result> {
  const [first, ...rest] = words;
  if (first === undefined) return {};
  const isJson = first === "-" || /^['"]?\s*\{/.test(first);
  const hasOperation = "operation" in input.shape && !/^(run|page)_/.test(first);
  const values = isJson || hasOperation ? rest : words;
  const field = isJson ? undefined : wordFields.find((candidate) => candidate in input.shape);
  const unused = values[field === undefined ? 0 : field === "inputs" ? values.length : 1];
  if (unused !== undefined) {
    throw new VisionError("INVALID_REQUEST", `${name} has no use for the argument "${unused}".`, {
      manual_action: `Run \`ds-vision ${name} --help\`.`,
    });
  }
  if (isJson) return parseJson(first);
  const value = field === "inputs" && values.length > 0 ? values : values[0];
  return given({ operation: hasOperation ? first : undefined, ...(field && { [field]: value }) });
}

async function parseJson(first: string): Promise<Result> {
  try {
    const fields: unknown = JSON.parse(first === "-" ? await text(process.stdin) : first);
    if (isObject(fields)) return fields;
    throw new Error("not an object");
  } catch (error) {
    throw new VisionError(
      "INVALID_REQUEST",
      `The request is not a JSON object: ${messageOf(error)}`,
      {
        manual_action: `Put the JSON in single quotes, or pass - and pipe it in. To ask a question: ds-vision shot.png "question".`,
      },
    );
  }
}

/** Gives each field of the action's `options` a flag. Returns what reads them back. */
function addOptionFlags(command: Command, { input }: Action): () => Result {
  const flags = optionsOf(input).map(([name, field]) => {
    const types = formsOf(field).map(({ type }) => type);
    const flag = `--${name.replaceAll("_", "-")}${types.includes("boolean") ? "" : " <value>"}`;
    const option = command.createOption(flag, field.description);
    // Repeating a flag makes a list.
    if (types.includes("array")) {
      option.argParser((value, before: unknown) =>
        before === undefined ? value : [before, value].flat(),
      );
    }
    command.addOption(option);
    return [name, option.attributeName()] as const;
  });
  return () => Object.fromEntries(flags.map(([name, key]) => [name, command.getOptionValue(key)]));
}
