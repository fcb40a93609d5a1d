import type { BrowserContext, Request } from "playwright-core";
import { withoutSecrets } from "./secrets.ts";

/** Something that went wrong in the page, as its developer would want to know. */
export interface Problem {
  kind: "console" | "exception" | "request";
  message: string;
  /** The script and line. */
  at?: string;
  /** If it happened more than once. */
  count?: number;
}

/** Of each kind, so that a noisy console cannot crowd out an exception. */
const mostListed = 10;

/**
 * Collects a context's problems. `explain` knows why we refused a request: it gives the reason, or
 * null for one that is reported elsewhere.
 */
export function watchProblems(
  context: BrowserContext,
  explain: (url: URL) => string | null | undefined,
) {
  const found = new Map<string, Problem>();

  function add(kind: Problem["kind"], text: string, place?: string): void {
    const message = withoutSecrets(text).slice(0, 300);
    const isFull = [...found.values()].filter((other) => other.kind === kind).length >= mostListed;
    const problem: Problem =
      isFull && !found.has(kind + message)
        ? { kind, message: "Others, which are not listed." }
        : { kind, message, at: place };
    const known = found.get(kind + problem.message);
    if (known) known.count = (known.count ?? 1) + 1;
    else found.set(kind + problem.message, problem);
  }

  function addRequest(request: Request, outcome: string | undefined): void {
    const reason = explain(new URL(request.url()));
    if (reason === null || !(reason ?? outcome)) return;
    const address = withoutSecrets(request.url()).slice(0, 200);
    add("request", `${request.method()} ${address} ${reason ?? outcome}`);
  }

  context.on("console", (entry) => {
    if (entry.type() !== "error" && entry.type() !== "assert") return;
    // The browser's echo of a failed request.
    if (entry.text().startsWith("Failed to load resource")) return;
    const { url, lineNumber } = entry.location();
    add("console", entry.text(), placeOf(url, lineNumber + 1));
  });
  context.on("weberror", (event) => {
    const { name, message } = event.error();
    const { url, line } = event.location();
    add("exception", name ? `${name}: ${message}` : message, placeOf(url, line + 1));
  });
  context.on("response", (response) => {
    if (response.status() >= 400) addRequest(response.request(), String(response.status()));
  });
  context.on("requestfailed", (request) => {
    // A response with an error status is in the list already.
    if ((request.existingResponse()?.status() ?? 0) >= 400) return;
    const error = request.failure()?.errorText;
    // A page drops the requests that it no longer needs.
    addRequest(request, error === "net::ERR_ABORTED" ? undefined : error);
  });

  /** The problems since the last call. */
  return function takeProblems(): Problem[] {
    const taken = [...found.values()];
    found.clear();
    return taken;
  };
}

function placeOf(url: string, line: number): string | undefined {
  return /^https?:/.test(url) ? `${new URL(url).pathname.slice(0, 200)}:${line}` : undefined;
}
