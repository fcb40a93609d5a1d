import type { Action } from "../actions/definition.ts";
import { helpFor } from "./help.ts";

const found = import.meta.glob<Action>(["../actions/*.ts", "!../actions/definition.ts"], {
  eager: true,
  import: "default",
});
const foundTools = import.meta.glob<Action>("../tools/*.ts", { eager: true, import: "default" });

/** The actions of `ds_vision`. */
export const actions: Action[] = [...Object.values(found), helpFor(() => actions)];

/** The tools that are listed only when config.json asks for them. */
export function optInTools(config: object): Action[] {
  const { routes, gui } = JSON.parse(JSON.stringify(config)) as {
    routes: { generate?: unknown; edit?: unknown };
    gui: { enabled: boolean };
  };
  return Object.values(foundTools).filter(({ name }) =>
    name === "ds_vision_gui" ? gui.enabled : Boolean(routes.generate ?? routes.edit),
  );
}
