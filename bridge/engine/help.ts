import * as z from "zod";
import { VisionError } from "../../shared/errors.ts";
import { defineAction, type Action } from "../actions/definition.ts";
import type { Config } from "../store/config.ts";
import { commonFields, formsOf, itemsOf, propertiesOf, schemaOf, type Schema } from "./fields.ts";
import { firstSentence } from "./listing.ts";

export interface FieldHelp {
  name: string;
  type: string;
  required?: true;
  default?: unknown;
  description?: string;
}

/** `help` describes the other actions, so it is made from them. */
export function helpFor(actions: () => Action[], optInTools: (config: Config) => Action[]) {
  return defineAction({
    name: "help",
    description: "The exact fields of the action named in operation, with an example.",
    input: z.object({ operation: z.string().optional().describe("The action to describe.") }),
    example: { operation: "measure" },
    handle({ operation }, { config }) {
      const tools = optInTools(config);
      if (!operation) {
        const summary = ({ name, description }: Action) => ({
          name,
          description: firstSentence(description),
        });
        return {
          actions: actions().map(summary),
          ...(tools.length > 0 && { tools: tools.map(summary) }),
        };
      }
      const found = findAction([...actions(), ...tools], operation, "operation");
      const { name, description, input } = found;
      const example = tools.includes(found) ? found.example : { action: name, ...found.example };
      const fields = [...describeFields(input), ...describeFields(commonFields)];
      return { operation, description, fields, example };
    },
  });
}

export function findAction(actions: Action[], name: unknown, field: string): Action {
  const action = actions.find((candidate) => candidate.name === name);
  if (action) return action;
  const names = actions.map((known) => known.name).join(", ");
  throw new VisionError("INVALID_REQUEST", `${field}: expected one of ${names}.`);
}

export function describeFields(input: z.ZodType): FieldHelp[] {
  return fieldsUnder("", schemaOf(input));
}

/** Described fields of nested objects get rows of their own; the rest show in their parent's type. */
function fieldsUnder(prefix: string, parent: Schema): FieldHelp[] {
  return propertiesOf(parent).flatMap(([key, field]) => {
    const expands = propertiesOf(field).some(([, child]) => child.description);
    const row: FieldHelp = {
      name: prefix + key,
      type: expands ? "object" : typeName(field),
      ...(parent.required?.includes(key) && { required: true }),
      ...(!expands && field.default !== undefined && { default: field.default }),
      description: field.description,
    };
    return [row, ...(expands ? fieldsUnder(`${row.name}.`, field) : [])];
  });
}

function typeName(schema: Schema): string {
  const names = formsOf(schema).map((form) => {
    const values = form.enum ?? (form.const === undefined ? undefined : [form.const]);
    if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
    if (form.prefixItems)
      return `[${form.prefixItems.map(() => typeName(itemsOf(form))).join(", ")}]`;
    if (form.type === "array") return `[${typeName(itemsOf(form))}, …]`;
    const fields = propertiesOf(form).map(([key, field]) => {
      const name = form.required?.includes(key) ? key : `${key}?`;
      return field.properties || field.type === "array" ? `${name}: ${typeName(field)}` : name;
    });
    return fields.length > 0 ? `{ ${fields.join(", ")} }` : String(form.type ?? "object");
  });
  return [...new Set(names)].join(" or ");
}
