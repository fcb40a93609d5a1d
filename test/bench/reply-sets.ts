import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { hasReference, readReference, referencePath } from "../reference.ts";

const here = (path: string) => fileURLToPath(new URL(`recorded/${path}`, import.meta.url));
const own = (name: string) => ({
  folder: here("pictures/"),
  cases: JSON.parse(readFileSync(here(`replies-${name}.json`), "utf8")).cases,
});

/** Requests with two model-written replies each, and the folder of their pictures. */
export const replySets = {
  tuning: () => own("tune"),
  "held-out": () => own("held-out"),
  ...(hasReference && {
    reference: () => ({
      folder: referencePath("samples/images/"),
      cases: JSON.parse(readReference("samples/answers.json")).cases,
    }),
  }),
};
