import { useEffect, useMemo, useState } from "preact/hooks";
import browser from "webextension-polyfill";
import { popupPortName, view, type View, type Request } from "./messages.ts";
import { watch, write, type Cell } from "./store.ts";

const reconnectMs = 200;
let port: browser.Runtime.Port | undefined;
let onView: (next: View) => void;

/** Connecting wakes a stopped worker, which then says what became of its jobs. */
function connect(): browser.Runtime.Port {
  if (port) return port;
  port = browser.runtime.connect({ name: popupPortName });
  port.onMessage.addListener((raw) => onView(view.parse(raw)));
  port.onDisconnect.addListener(() => {
    port = undefined;
    setTimeout(connect, reconnectMs);
  });
  return port;
}

export function tellWorker(request: Request): void {
  connect().postMessage(request);
}

export function useView(): View {
  const [current, setCurrent] = useState<View>({ host: {}, phases: {} });
  onView = setCurrent;
  useEffect(() => void connect(), []);
  return current;
}

/**
 * A stored value, undefined until it is read, and kept in step with the other open pages. With it
 * come two setters: one that stores a value, and one for a value that the caller has stored.
 */
export function useCell<Value>(cell: Cell<Value>) {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    const over = new AbortController();
    const read = () => void cell.read().then(setValue);
    watch(cell.key, read, over.signal);
    read();
    return () => over.abort();
  }, [cell.key]);

  function store(next: Value): void {
    setValue(next);
    void write(cell.to(next));
  }
  return [value, store, setValue] as const;
}

export function useObjectUrl(image: Blob): string {
  const url = useMemo(() => URL.createObjectURL(image), [image]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url;
}
