import type { Action } from "../actions/definition.ts";
import { commonFields, formsOf, itemsOf, propertiesOf, schemaOf, type Schema } from "./fields.ts";

export interface Listing {
  name: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, Schema>; required?: string[] };
}

const purpose =
  "See images, screenshots and video that you cannot view yourself. Pass local paths in inputs and a question in objective. Rely only on claims whose status is confirmed. If status is running, or next_cursor is given, call action result.";

export function firstSentence(text = ""): string {
  return text.split(/(?<!\be\.g\.|\bi\.e\.)(?<=\.)\s/)[0] ?? "";
}

/** One flat tool for all actions. Hosts drop tools whose schemas are large or clever. */
export function listActions(actions: Action[]): Listing {
  const uses = new Map<string, { action: string; field: Schema }[]>();
  for (const { name: action, input } of [...actions, { name: "", input: commonFields }]) {
    for (const [name, field] of propertiesOf(schemaOf(input))) {
      uses.set(name, [...(uses.get(name) ?? []), { action, field }]);
    }
  }
  const properties: Record<string, Schema> = {
    action: {
      type: "string",
      enum: actions.map(({ name }) => name),
      description: "Default analyze.",
    },
  };
  for (const [name, fields] of uses) properties[name] = merge(fields);
  const lines = actions.map(({ name, description }) => `${name}: ${firstSentence(description)}`);
  const description = [purpose, ...lines].join("\n");
  return { name: "ds_vision", description, inputSchema: { type: "object", properties } };
}

/** A tool with one action of its own. */
export function listTool({ name, description, input }: Action): Listing {
  const schema = schemaOf(input);
  const fields = propertiesOf(schema).map(([key, field]): [string, Schema] => [
    key,
    { ...portable(field), description: field.description },
  ]);
  const properties = Object.fromEntries(fields);
  return {
    name,
    description,
    inputSchema: { type: "object", properties, required: schema.required },
  };
}

/** A field that several actions share is described once; differing values are listed by action. */
function merge(uses: { action: string; field: Schema }[]): Schema {
  const forms = uses.map(({ field }) => portable(field));
  const [first = {}] = forms;
  if (forms.every((form) => String(form.enum) === String(first.enum))) {
    return { ...first, description: firstSentence(uses[0]?.field.description) };
  }
  const choices = uses.flatMap(({ action }, index) => {
    const values = forms[index]?.enum;
    return values ? [`${action}: ${values.join("|")}`] : [];
  });
  return { type: first.type, description: choices.join("; ") };
}

/** Always typed, with string enums only, and no unions, tuples or nested fields. */
function portable(field: Schema): Schema {
  const [form = {}] = formsOf(field);
  const type = form.type ?? "object";
  if (type === "array") return { type, items: portable(itemsOf(form)) };
  return type === "string" && form.enum ? { type, enum: form.enum } : { type };
}
