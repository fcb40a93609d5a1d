import { endpointPath, type Envelope } from "../wire.ts";
import { settings, state, t, toast, update } from "./store.ts";

interface Options {
  query?: Record<string, string>;
  /** A request with a body is a POST. */
  body?: object;
  headers?: Record<string, string>;
  onText?: (more: string) => void;
  /** When it says so, the request is aborted from inside its own `progress` handler. */
  isDone?: () => boolean;
}

/** A request whose connection broke has only what came before, and `status` 0. */
interface Outcome {
  status: number;
  text: string;
  headers: Headers;
}

type Transport = (url: string, init: Init, options: Options) => Promise<Outcome>;
type Init = { method: string; headers: Record<string, string>; body?: string | FormData };

const viaXhr: Transport = (url, { method, headers, body }, { onText, isDone }) =>
  new Promise((resolve) => {
    const xhr = new XMLHttpRequest();
    const outcome = { status: 0, text: "", headers: new Headers() };
    xhr.open(method, url);
    for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
    xhr.onreadystatechange = () => {
      if (xhr.readyState !== xhr.HEADERS_RECEIVED) return;
      for (const line of xhr.getAllResponseHeaders().trim().split("\r\n")) {
        const name = line.split(":")[0]!;
        outcome.headers.set(name, xhr.getResponseHeader(name)!);
      }
    };
    xhr.onprogress = xhr.onload = () => {
      const more = xhr.responseText.slice(outcome.text.length);
      outcome.text += more;
      onText?.(more);
      if (!isDone?.()) return;
      resolve({ ...outcome, status: xhr.status });
      xhr.abort();
    };
    xhr.onloadend = () => resolve({ ...outcome, status: xhr.status });
    xhr.send(body);
  });

const viaFetch: Transport = async (url, init, { onText }) => {
  const outcome = { status: 0, text: "", headers: new Headers() };
  try {
    const response = await fetch(url, init);
    outcome.headers = response.headers;
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      outcome.text += part.value;
      onText?.(part.value);
    }
    return { ...outcome, status: response.status };
  } catch {
    return outcome;
  }
};

/** What the page does about the errors that any endpoint can give. */
function obeyGates({ code, data }: Envelope) {
  const { mute_until } = (data?.biz_data ?? {}) as { mute_until?: number };
  if (mute_until) update(state, { mutedUntil: mute_until });
  if (code === 40303) update(state, { humanCheck: true });
  if (code === 40003) {
    history.pushState(null, "", "/sign_in");
    update(state, { signedOut: true });
    toast(t("signedOut"));
  }
}

export async function call<Data>(name: string, options: Options = {}) {
  const { query, body, headers } = options;
  const search = query ? `?${new URLSearchParams(query).toString()}` : "";
  const init: Init = { method: body ? "POST" : "GET", headers: { ...headers } };
  if (body instanceof FormData) init.body = body;
  else if (body) {
    init.body = JSON.stringify(body);
    init.headers["content-type"] = "application/json";
  }
  const transport = settings.transport === "fetch" ? viaFetch : viaXhr;
  const outcome = await transport(endpointPath(name, settings.transport) + search, init, options);
  const isJson = outcome.status === 200 && outcome.headers.get("content-type")?.includes("json");
  const envelope = isJson ? (JSON.parse(outcome.text) as Envelope<Data | null>) : undefined;
  if (envelope) obeyGates(envelope);
  const code = envelope?.data?.biz_code ?? envelope?.code;
  return { ...outcome, code, data: envelope?.data?.biz_data };
}

export const challenge = (name: string) =>
  call("chat/create_pow_challenge", {
    body: { target_path: endpointPath(name, settings.transport) },
  });
