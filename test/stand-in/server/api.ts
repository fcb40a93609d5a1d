import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { translate } from "../strings.ts";
import { type CompletionBody, endpointPath, type Envelope } from "../wire.ts";
import { createSession, history, sessionRecord, usedChats } from "./chats.ts";
import { complete } from "./completion.ts";
import { fileRecord, findUploads, receiveUpload } from "./files.ts";
import { biz, epochSeconds, ok, type Request, type Response, send, sendJson } from "./http.ts";
import type { State } from "./state.ts";

interface Call {
  state: State;
  query: URLSearchParams;
  request: Request;
  response: Response;
}

function status({ scenario }: State) {
  const { mutedUntil, exhaustedUntil, alert = null } = scenario.status;
  const quota = {
    model_type: "default",
    is_exhausted: Boolean(exhaustedUntil),
    reset_at: exhaustedUntil ?? null,
    msg: exhaustedUntil ? translate(scenario, "quota") : null,
    alert,
  };
  const mute = mutedUntil ? { mute_until: mutedUntil, msg: "user is muted" } : null;
  return ok({ generated_at: Math.floor(epochSeconds()), mute, quotas: [quota] });
}

async function modelSettings({ scenario }: State) {
  if (scenario.modelsMs) await sleep(scenario.modelsMs);
  const value = ["default", "expert", "vision"].map((model_type) => {
    const enabled = model_type === "default" || scenario.generation !== "G4";
    return { model_type, enabled, switchable: enabled };
  });
  return ok({ settings: { model_configs: { value } } });
}

async function generationOf({ state, request }: Call) {
  const body = (await json(request)) as { chat_session_id: string };
  return state.generations.get(body.chat_session_id);
}

const badMessage = biz(26, "invalid message id");

/** An endpoint returns its JSON, or nothing when it has written the response itself. */
const endpoints: Record<string, (call: Call) => Envelope | Promise<Envelope | void>> = {
  "chat/status": ({ state }) => status(state),
  "client/settings": ({ state }) => modelSettings(state),
  "chat_session/create": ({ state }) => createSession(state),
  "chat_session/fetch_page": ({ state }) =>
    ok({ chat_sessions: usedChats(state).map(sessionRecord).reverse(), has_more: false }),
  "chat/history_messages": ({ state, query }) => history(state, query),
  "chat/create_pow_challenge": async ({ state }) => {
    if (state.scenario.latencyMs) await sleep(state.scenario.latencyMs);
    return ok({ challenge: {} });
  },
  "file/upload_file": async ({ state, request, response }) =>
    (await receiveUpload(state, request)) ?? send(response, 500, "text/plain", "Server error"),
  "file/fetch_files": ({ state, query }) =>
    ok({ files: findUploads(state, query.getAll("file_ids")).map(fileRecord) }),
  "chat/completion": async ({ state, request, response }) =>
    complete(state, (await json(request)) as CompletionBody, response),
  "chat/continue": async (call) => {
    const generation = await generationOf(call);
    return generation ? generation.continue(call.response) : badMessage;
  },
  "chat/resume_stream": async (call) => {
    const generation = await generationOf(call);
    return generation ? generation.resume(call.response) : badMessage;
  },
  "chat/stop_stream": async (call) => {
    call.state.received.stops++;
    (await generationOf(call))?.stop();
    return ok(null);
  },
};

export async function serveApi(state: State, url: URL, request: Request, response: Response) {
  const { pathname, searchParams: query } = url;
  const [upload] = pathname === "/file" ? findUploads(state, query.getAll("file_id")) : [];
  if (upload) return send(response, 200, "application/octet-stream", upload.bytes);

  state.received.paths.push(pathname);
  const [, endpoint] =
    Object.entries(endpoints).find(
      ([name]) => endpointPath(name, state.scenario.transport) === pathname,
    ) ?? [];
  if (!endpoint) return send(response, 404, "text/plain", "Not found");
  const envelope = await endpoint({ state, query, request, response });
  if (envelope) sendJson(response, envelope);
}
