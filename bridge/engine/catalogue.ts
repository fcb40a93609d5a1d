import type { Action } from "../actions/definition.ts";
import type { Config } from "../store/config.ts";
import gui from "../tools/gui.ts";
import image from "../tools/image.ts";
import { helpFor } from "./help.ts";

const found = import.meta.glob<Action>(["../actions/*.ts", "!../actions/definition.ts"], {
  eager: true,
  import: "default",
});

/** The actions of `ds_vision`. */
export const actions: Action[] = [...Object.values(found), helpFor(() => actions)];

/** The tools that are listed only when config.json asks for them. */
export const extraTools: { tool: Action; isEnabled(config: Config): boolean }[] = [
  { tool: image, isEnabled: ({ routes }) => Boolean(routes.generate ?? routes.edit) },
  { tool: gui, isEnabled: (config) => config.gui.enabled },
];

export function optInTools(config: Config): Action[] {
  return extraTools.filter((extra) => extra.isEnabled(config)).map(({ tool }) => tool);
}
