// The functions in this folder run in the page, so each can use only itself and what it is given.
import { secretFields } from "../../page/secrets.ts";
import { findGate } from "./gate.ts";
import { makeRows } from "./rows.ts";
import { readText } from "./text.ts";
import { makeTools } from "./tools.ts";

const scripts = { findGate, makeRows, makeTools, readText, secretFields };
export type Scripts = typeof scripts;

/** An expression that makes the same object in a page. */
export const scriptsSource = `({ ${Object.entries(scripts)
  .map(([name, script]) => `${name}: ${String(script)}`)
  .join()} })`;
