import { isObject } from "../jobs/pages.ts";
import { formsOf, itemsOf, subschema, type Schema } from "./fields.ts";

/**
 * Evens out how hosts and models send values: null for an absent field, JSON as text, one item for
 * a list, numbers and booleans as text. What cannot be converted is left for zod to name.
 */
export function normalise(value: unknown, schema: Schema): unknown {
  const forms = formsOf(schema);
  if (value === undefined || forms.some((form) => form.type === undefined)) return value;
  const formFor = (candidate: unknown) => forms.find((form) => fits(candidate, form));
  const isBlank =
    value === null || (value === "" && Boolean(formFor(value)?.enum ?? formFor(value)?.minLength));

  const form = formFor(value);
  if (isBlank && form?.type !== "null") return undefined;
  if (form) return normaliseParts(value, form);
  if (value === "") return undefined;

  const text = typeof value === "number" ? String(value) : undefined;
  const parsed = typeof value === "string" ? parseJson(value) : undefined;
  const isTuple = typeof value === "string" && forms.some(({ prefixItems }) => prefixItems);
  const listed = isTuple ? parseJson(`[${value}]`) : undefined;
  for (const candidate of [parsed, text, listed, [value]]) {
    const converted = formFor(candidate);
    if (converted) return normaliseParts(candidate, converted);
  }
  return value;
}

function normaliseParts(value: unknown, form: Schema): unknown {
  if (Array.isArray(value)) {
    // A box as the model writes it has a second pair of brackets.
    const items: unknown[] = form.prefixItems && value.length === 1 ? value.flat() : value;
    return items.map((item) => normalise(item, itemsOf(form)));
  }
  if (!isObject(value)) return value;
  const fields = Object.entries(value).map(([name, field]): [string, unknown] => [
    name,
    field === null && !form.properties?.[name]
      ? undefined
      : normalise(field, subschema(form.properties?.[name])),
  ]);
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
}

function fits(value: unknown, { type }: Schema): boolean {
  if (value === null) return type === "null";
  if (Array.isArray(value)) return type === "array";
  return typeof value === (type === "integer" ? "number" : type);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
