import { VisionError } from "../../shared/errors.ts";
import type { Config } from "../store/config.ts";
import type { RouteEntry } from "../store/opt-in-settings.ts";
import type { Conversation } from "../store/sessions.ts";
import { apiRoute, holderId, type Member } from "./api/route.ts";
import { browserRoute } from "./browser/route.ts";
import { tryInOrder } from "./in-order.ts";
import type { Purpose, Route } from "./route.ts";

/** One route over the list that config.json gives for this work; by default, just the browser. */
export function chooseRoute(purpose: Purpose, context: { dataDir: string; config: Config }): Route {
  const { routes, timeouts } = context.config;
  const listed = [...(routes[purpose] ?? routes.understand ?? ["browser"]), ...routes.fallbacks];
  const entries = [...new Map(listed.map((entry) => [JSON.stringify(entry), entry])).values()];
  const browser = browserRoute(context);
  const open = (entry: RouteEntry): Member =>
    entry === "browser" ? browser : apiRoute(entry, context);
  const members = entries.map(open);
  const [first = browser] = members;

  return {
    name: first.name,
    boxOrder: first.boxOrder,
    limits: {
      images: Math.min(...members.map(({ limits }) => limits.images)),
      promptLength: Math.min(...members.map(({ limits }) => limits.promptLength)),
      // Each member queues what it cannot take at once, so a slow fallback need not set the pace.
      concurrency: first.limits.concurrency,
    },
    async ask(question, signal) {
      const { conversation, onAttempt } = question;
      const candidates = conversation ? [open(holderOf(conversation, context.config))] : members;
      // Alone, the browser keeps its own deadline, which starts when its queue gets to the turn.
      if (candidates.every((member) => member === browser)) return browser.ask(question, signal);
      const { value, warnings } = await tryInOrder(
        candidates,
        (member, share, onUsage) => member.ask(question, share, onUsage),
        { seconds: timeouts.turn_s, signal, onAttempt },
      );
      return { ...value, warnings: [...value.warnings, ...warnings] };
    },
  };
}

/** Every route that a question can take. */
export function listedRoutes({ routes }: Config): RouteEntry[] {
  const { understand = ["browser"], extract = [], locate = [], fallbacks } = routes;
  return [...understand, ...extract, ...locate, ...fallbacks];
}

/** A chat continues where it began, whichever list named that route, and nowhere else. */
function holderOf(conversation: Conversation, config: Config): RouteEntry {
  if (conversation.kind === "browser") return "browser";
  const holder = listedRoutes(config).find(
    (entry) => entry !== "browser" && holderId(entry) === conversation.route,
  );
  if (holder) return holder;
  throw new VisionError(
    "FOLLOWUP_SESSION_NOT_AVAILABLE",
    `This chat began on ${conversation.route}, which config.json no longer lists.`,
    { manual_action: "Put that route back in config.json, or analyze the images again." },
  );
}
