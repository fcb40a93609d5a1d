import analyze from "../actions/analyze/action.ts";
import calibrate from "../actions/calibrate.ts";
import capture from "../actions/capture/action.ts";
import compare from "../actions/compare.ts";
import type { Action } from "../actions/definition.ts";
import followup from "../actions/followup/action.ts";
import ground from "../actions/ground/action.ts";
import health from "../actions/health/action.ts";
import map from "../actions/map.ts";
import measure from "../actions/measure/action.ts";
import memory from "../actions/memory/action.ts";
import result from "../actions/result.ts";
import sessions from "../actions/sessions/action.ts";
import video from "../actions/video/action.ts";
import type { Config } from "../store/config.ts";
import gui from "../actions/gui/action.ts";
import image from "../actions/generate/action.ts";
import { helpFor } from "./help.ts";

/** The actions of `ds_vision`, in the order that the listing and the docs give them. */
export const actions: Action[] = [
  analyze,
  compare,
  followup,
  ground,
  measure,
  capture,
  map,
  video,
  memory,
  sessions,
  result,
  health,
  calibrate,
  helpFor(() => actions, optInTools),
];

/** The tools that are listed only when config.json asks for them. */
export const extraTools: { tool: Action; isEnabled(config: Config): boolean }[] = [
  { tool: image, isEnabled: ({ routes }) => Boolean(routes.generate ?? routes.edit) },
  { tool: gui, isEnabled: (config) => config.gui.enabled },
];

export function optInTools(config: Config): Action[] {
  return extraTools.filter((extra) => extra.isEnabled(config)).map(({ tool }) => tool);
}
