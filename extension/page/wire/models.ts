import * as z from "zod/mini";
import { maybe, readJson } from "./json.ts";
import { watchTraffic, wholeResponse } from "./traffic.ts";

const configs = z
  .array(z.object({ model_type: z.string(), enabled: z.boolean(), switchable: maybe(z.boolean()) }))
  .check(z.minLength(1));

/** What the page's own settings request has said about the site's models. */
export const models = {
  requests: 0,
  offerVision: undefined as boolean | undefined,
  heardAt: 0,
};

/** No capture shows how deep in the reply the list lies. */
function findConfigs(value: unknown, depth = 6): z.infer<typeof configs> | undefined {
  const { data } = configs.safeParse(value);
  if (data || depth === 0 || typeof value !== "object" || value === null) return data;
  return Object.values(value)
    .map((child) => findConfigs(child, depth - 1))
    .find(Boolean);
}

export function watchModels(): void {
  watchTraffic((kind) => {
    if (kind !== "settings") return undefined;
    models.requests++;
    return wholeResponse((text) => {
      models.requests--;
      const offered = findConfigs(readJson(z.unknown(), text))?.filter(
        ({ enabled, switchable }) => enabled && switchable !== false,
      );
      if (!offered) return;
      models.heardAt = performance.now();
      models.offerVision = offered.length > 1 && offered.some((one) => one.model_type === "vision");
    });
  });
}
