// What the content script would make of a page, for a test to call in one.
import { parts } from "../../extension/page/controls.ts";
import { find } from "../../extension/page/find.ts";
import { findGate } from "../../extension/page/gates.ts";
import { answerOf, rows } from "../../extension/page/rows.ts";
import { sendState } from "../../extension/page/send-button.ts";
import { isOn } from "../../extension/page/turn/toggles.ts";

Object.assign(globalThis, { probe: { parts, find, findGate, answerOf, rows, sendState, isOn } });
