// Runs in the page's own world, before its first script. It only listens: it changes no request
// or response, and never looks at a header.
import { endpoints, trafficEvent } from "./wire/endpoints.ts";

const kinds = new Map<string, string>(Object.entries(endpoints));
let lastId = 0;

/** Starts reporting one request, if it is one that we follow. */
function follow(url: string | URL, body: unknown) {
  const address = URL.canParse(url, location.href) ? new URL(url, location.href) : undefined;
  const kind = address?.origin === location.origin ? kinds.get(address.pathname) : undefined;
  if (!kind) return undefined;
  const id = ++lastId;
  const tell = (news: object) =>
    document.dispatchEvent(
      new CustomEvent(trafficEvent, { detail: JSON.stringify({ id, ...news }) }),
    );
  tell({ type: "request", kind, body: typeof body === "string" ? body : "" });
  return {
    data: (text: string) => text && tell({ type: "data", text }),
    /** The status is 0 when the connection broke. */
    end: (status: number) => tell({ type: "end", status }),
  };
}

const urls = new WeakMap<XMLHttpRequest, string | URL>();
/** Takes a last read of a request that is under way, and reports its end. */
const finishers = new WeakMap<XMLHttpRequest, (status: number) => void>();
// oxlint-disable-next-line typescript/unbound-method -- Each is applied to its request below.
const { open, send, abort } = XMLHttpRequest.prototype;

// The page may abort in its own handler for the last piece, which runs before ours. That empties
// the response, and no further event comes.
XMLHttpRequest.prototype.abort = function () {
  finishers.get(this)?.(this.readyState === this.DONE ? this.status : 0);
  abort.call(this);
};

XMLHttpRequest.prototype.open = function (
  ...args: [method: string, url: string | URL, ...rest: unknown[]]
) {
  finishers.get(this)?.(0);
  urls.set(this, args[1]);
  Reflect.apply(open, this, args);
};

XMLHttpRequest.prototype.send = function (body) {
  const request = follow(urls.get(this) ?? "", body);
  if (request) {
    const over = new AbortController();
    let told = 0;
    const read = () => {
      const isText = this.responseType === "" || this.responseType === "text";
      const isJson = this.responseType === "json" && this.response !== null;
      const text = isText ? this.responseText : isJson ? JSON.stringify(this.response) : "";
      request.data(text.slice(told));
      told = Math.max(told, text.length);
    };
    const finish = (status: number) => {
      read();
      over.abort();
      finishers.delete(this);
      request.end(status);
    };
    finishers.set(this, finish);
    this.addEventListener("readystatechange", read, over);
    this.addEventListener("progress", read, over);
    this.addEventListener("loadend", () => finish(this.status), over);
  }
  send.call(this, body);
};

const pageFetch = window.fetch;

window.fetch = (input, init) => {
  const response = pageFetch(input, init);
  const request = follow(input instanceof Request ? input.url : input, init?.body);
  if (!request) return response;
  response
    .then(async (original) => {
      const sink = new WritableStream<string>({ write: (text) => void request.data(text) });
      await original.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(sink);
      return original.status;
    })
    .then(request.end, () => request.end(0));
  return response;
};
