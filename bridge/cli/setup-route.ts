import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { cancellation, VisionError } from "../../shared/errors.ts";
import { planRoute, saveRoute, type RouteChoice, type RoutePlan } from "../install/route/plan.ts";
import { knownProviders } from "../install/route/providers.ts";
import { keyIn } from "../routes/api/key.ts";
import { proxyFor } from "../routes/api/network.ts";
import { nameOf } from "../routes/in-order.ts";
import { readConfig } from "../store/config.ts";
import { dataDirectory } from "../store/files.ts";
import { report, say } from "./output.ts";
import { proveRoute } from "./setup-proof.ts";

/** Nothing is saved until the route has answered. */
export async function setUpRoute(
  provider: string | undefined,
  { dryRun, ...choice }: RouteChoice & { dryRun?: boolean },
  json: boolean | undefined,
): Promise<void> {
  const dataDir = dataDirectory();
  const config = await readConfig(dataDir);
  const names = Object.keys(knownProviders).join(", ");
  provider ??= process.stdin.isTTY ? await ask(`Provider (${names}) or address: `) : "";
  const plan = planRoute(provider, choice, config);
  const route = nameOf(plan.entry);
  if (dryRun) {
    const text = `A dry run: ${route} would be asked one question, and saved in routes.understand.`;
    return report({ status: "planned", route }, text, json);
  }

  const key = await takeKey(plan);
  say(`Asking ${route} to read a number in a picture…`);
  await proveRoute(plan.entry, key, { dataDir, config });
  const path = await saveRoute(plan, key, dataDir);

  const isProxied = !plan.entry.proxy && proxyFor(new URL(plan.entry.base_url), plan.entry);
  const next = [
    plan.index
      ? `It stays at place ${plan.index + 1} in routes.understand.`
      : "Questions now go there.",
    ...(isProxied
      ? ["This shell sets a proxy, and an agent may not. If the route needs it, add --proxy."]
      : []),
  ].join(" ");
  const text = `${route} read it, and is saved in ${path}. ${next}`;
  report({ status: "completed", route, path, next }, text, json);
}

async function takeKey({ key: { need, from } }: RoutePlan): Promise<string> {
  if (need === "none") return "";
  const hint = from ? `from ${from}` : "or just Enter for none";
  const key = process.stdin.isTTY
    ? await ask(`Key (${hint}; it is not shown): `, { isSecret: true })
    : keyIn(await buffer(process.stdin));
  if (key || need === "optional") return key;
  throw new VisionError("ROUTE_KEY_MISSING", "No key was given.", {
    manual_action: `Make one at ${from}. Type it when asked, or pipe it to this command.`,
  });
}

async function ask(question: string, { isSecret = false } = {}): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const output = isSecret ? nowhere : process.stderr;
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  // Only now that the terminal has stopped echoing.
  if (isSecret) process.stderr.write(question);
  try {
    const answer = await new Promise<string>((resolve, reject) => {
      terminal.once("close", () => reject(cancellation()));
      terminal.question(question).then(resolve, () => reject(cancellation()));
    });
    return answer.trim();
  } finally {
    terminal.close();
    if (isSecret) process.stderr.write("\n");
  }
}
