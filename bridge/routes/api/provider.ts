import OpenAI, { APIError } from "openai";
import * as z from "zod";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import type { Endpoint } from "../../store/opt-in-settings.ts";
import { readAtMost } from "./bounded.ts";
import { readKey, scrub } from "./key.ts";
import { providerError } from "./provider-errors.ts";

/** Room for the largest generated picture, in base64. */
const replyMegabytes = 64;

/** The official client, with every default that it would take from OPENAI_* variables replaced. */
class IsolatedClient extends OpenAI {
  constructor(baseURL: string, key: string | undefined) {
    super({
      baseURL,
      apiKey: key ?? "none",
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: "off",
      maxRetries: 0,
      // The caller's signal holds the deadline.
      timeout: 2 ** 31 - 1,
      fetch: boundedFetch,
    });
    // The constructor merges OPENAI_CUSTOM_HEADERS into whatever it is given.
    this._options.defaultHeaders = key ? {} : { Authorization: null };
  }
}

/** A redirect would take the images, and perhaps the key, to a place that nobody configured. */
async function boundedFetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: "manual" });
  return new Response(await readAtMost(response.body, replyMegabytes), response);
}

/** Gateways report some failures in the body of a 200, as Responses does. */
const failedBody = z.object({ error: z.looseObject({ message: z.string() }) });

export type Call = (client: OpenAI) => { asResponse(): Promise<Response> };

/** The only holder of a route's key: what comes out of here has been cleaned of it. */
export async function connect(endpoint: Endpoint, dataDir: string) {
  const key = await readKey(endpoint, dataDir);
  const client = new IsolatedClient(endpoint.base_url, key);

  function explain(error: unknown): VisionError {
    if (isStatusError(error)) return providerError(error, scrub(error.message, key));
    const cause = scrub(messageOf(rootCause(error)), key);
    return new VisionError("ROUTE_UNAVAILABLE", `The request failed: ${cause}.`);
  }

  return {
    /** Makes one request and returns the JSON of its reply. */
    async send(call: Call): Promise<unknown> {
      try {
        const response = await call(client).asResponse();
        const body: unknown = await response.json().catch(() => undefined);
        const { error } = failedBody.safeParse(body).data ?? {};
        if (!error) return body;
        const status = /^[45]\d\d$/.test(String(error.code)) ? Number(error.code) : response.status;
        throw new APIError(status, error, undefined, response.headers);
      } catch (error) {
        throw explain(error);
      }
    },
    /** Local servers take placeholders such as EMPTY, which may well be the text in a picture. */
    withoutKey: (text: string) =>
      key && key.length >= 12 ? text.replaceAll(key, "[removed]") : text,
  };
}

function isStatusError(error: unknown): error is APIError<number, Headers> {
  return error instanceof APIError && error.status !== undefined;
}

/** "Connection error" wraps "fetch failed", which wraps what happened. */
function rootCause(error: unknown): unknown {
  const inner: unknown =
    error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
  return inner ? rootCause(inner) : error;
}
