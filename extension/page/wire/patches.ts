import * as z from "zod/mini";

export const patch = z.object({
  p: z.optional(z.string()),
  o: z.optional(z.string()),
  v: z.unknown(),
});
type Patch = z.infer<typeof patch>;
const patches = z.array(patch);

type Tree = Record<string, unknown>;
const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

export interface Applied {
  path: string;
  op: string;
  ok: boolean;
}

/**
 * Applies one stream's patches to `holder.root`. A patch without `p` or `o` takes that of the one
 * before, each on its own. Inside a BATCH they start afresh, below the batch's path.
 */
export function createPatcher(holder: Tree, onApplied: (applied: Applied) => void, base = "") {
  let path = "";
  let op = "SET";
  return ({ p = path, o = op, v }: Patch): void => {
    [path, op] = [p, o];
    const whole = [base, path].filter(Boolean).join("/");
    const batch = op === "BATCH" ? patches.safeParse(v).data : undefined;
    if (batch) batch.forEach(createPatcher(holder, onApplied, whole));
    else
      onApplied({
        path: whole,
        op,
        ok: apply(holder, ["root", ...whole.split("/").filter(Boolean)], op, v),
      });
  };
}

function apply(
  parent: unknown,
  [step = "", ...rest]: string[],
  op: string,
  value: unknown,
): boolean {
  if (!isTree(parent) || step in Object.prototype) return false;
  let key = step;
  if (Array.isArray(parent)) {
    const index = Number(step) < 0 ? parent.length + Number(step) : Number(step);
    if (!(Number.isInteger(index) && index >= 0 && index <= parent.length)) return false;
    key = String(index);
  }
  const old = parent[key];
  if (rest.length > 0) return apply(old, rest, op, value);

  if (op === "SET") parent[key] = value;
  else if (op !== "APPEND") return false;
  else if (Array.isArray(old)) for (const item of [value].flat()) old.push(item);
  else if (old === undefined || old === null) parent[key] = value;
  else if (typeof old === "string" && typeof value === "string") parent[key] = old + value;
  else return false;
  return true;
}
