import * as z from "zod";

export type Schema = z.core.JSONSchema.JSONSchema;

/** The fields that the engine itself reads, whatever the action. */
export const commonFields = z.object({
  detail: z
    .enum(["concise", "full"])
    .optional()
    .describe("concise (default) is paged at 8,000 bytes; full is whole."),
  wait_s: z
    .number()
    .min(0)
    .max(3600)
    .optional()
    .describe("Seconds to wait before returning a job_id (default 50)."),
});

const schemas = new WeakMap<z.ZodType, Schema>();

/** An input's fields as JSON Schema, which the listing, `help` and the command line all walk. */
export function schemaOf(input: z.ZodType): Schema {
  let schema = schemas.get(input);
  if (!schema) {
    schema = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
    schemas.set(input, schema);
  }
  return schema;
}

export function subschema(schema: unknown): Schema {
  return typeof schema === "object" && schema !== null && !Array.isArray(schema)
    ? { ...schema }
    : {};
}

export function propertiesOf(schema: Schema): [name: string, schema: Schema][] {
  return Object.entries(schema.properties ?? {}).map(([name, field]) => [name, subschema(field)]);
}

/** The plain forms that a field may take: itself, or each member of its union. */
export function formsOf(schema: Schema): Schema[] {
  const members = schema.anyOf ?? schema.oneOf;
  if (members) return members.flatMap((member) => formsOf(subschema(member)));
  if (!Array.isArray(schema.type)) return [schema];
  return schema.type.map((type) => ({ ...schema, type }));
}

/** The schema of a list's items, or of a tuple's first. */
export function itemsOf(schema: Schema): Schema {
  return subschema(schema.prefixItems?.[0] ?? schema.items);
}

/** The fields under an action's `options`. */
export function optionsOf(input: z.ZodType): [name: string, schema: Schema][] {
  return propertiesOf(subschema(schemaOf(input).properties?.options));
}
