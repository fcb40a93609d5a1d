import browser from "webextension-polyfill";
import { popupPortName, request, type View, type Request } from "../popup/messages.ts";
import { emptyBin, forget, undo } from "./bin.ts";
import { keepErasing } from "./erasures.ts";
import { checkPage } from "./gate-watch.ts";
import { expireThreads, failLostJobs } from "./history.ts";
import { callHost, connectToHost, hostEvents, hostState, tellHost } from "./native-port.ts";
import { attempt, calibrate, keepNotice, notice, setNotice } from "./notice.ts";
import { ask, cancel, followUp, jobEvents, measure, phases, retry } from "./popup-jobs.ts";
import { showWorkTab, workPage } from "./work-tab.ts";

const ports = new Set<browser.Runtime.Port>();

function show(): void {
  const view: View = { host: hostState(), phases: phases(), notice: notice() };
  for (const port of ports) port.postMessage(view);
}

export function acceptPopups(): void {
  attempt(failLostJobs());
  attempt(emptyBin());
  keepErasing();
  jobEvents.addEventListener("change", show);
  keepNotice(show);
  hostEvents.addEventListener("change", () => {
    show();
    const { queue, retention_days } = hostState().status ?? {};
    if (queue === 0 && retention_days) attempt(expireThreads(retention_days));
  });

  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== popupPortName) return;
    // A content script has the extension's id too, but the address of the page that it is in.
    if (!port.sender?.url?.startsWith(browser.runtime.getURL(""))) return port.disconnect();
    ports.add(port);
    port.onDisconnect.addListener(() => ports.delete(port));
    port.onMessage.addListener((raw) => attempt(grant(request.parse(raw))));
    show();
    attempt(grant({ type: "check" }));
  });
}

async function grant(wanted: Request): Promise<unknown> {
  switch (wanted.type) {
    case "ask":
      return ask(wanted.question, wanted.settings);
    case "measure":
      return measure(wanted.tool);
    case "followup":
      return followUp(wanted.id, wanted.question);
    case "retry":
      return retry(wanted.id);
    case "cancel":
      return cancel(wanted.id);
    case "forget":
      return forget(wanted.id);
    case "forget_all":
      return forget();
    case "undo":
      return undo();
    case "empty_bin":
      return emptyBin();
    case "calibrate":
      return calibrate();
    case "resume":
      return callHost({ action: "resume" });
    case "check":
      connectToHost();
      tellHost({ type: "popup_opened" });
      return checkPage();
    case "show_site":
      await workPage(new AbortController().signal);
      return showWorkTab();
    case "dismiss":
      return setNotice(undefined);
  }
}
