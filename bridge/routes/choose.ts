import type { Config } from "../store/config.ts";
import { browserRoute } from "./browser.ts";
import type { Purpose, Route } from "./route.ts";

export function chooseRoute(
  _purpose: Purpose,
  context: { dataDir: string; config: Config },
): Route {
  return browserRoute(context);
}
