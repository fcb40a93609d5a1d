// A person at the browser. Their input is real, and unlike Playwright nothing stays attached to the
// other pages, so those are still hidden and frozen as they would be.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "undici";

const site = "https://chat.deepseek.com/";
const replyMs = 20_000;

export async function siteTabs(rig) {
  const targets = await (await fetch(`${rig.devtools()}/json/list`)).json();
  return targets.filter(({ type, url }) => type === "page" && url.startsWith(site));
}

/** The debugging protocol of one target. A call fails when the target goes away. */
export async function connectTo({ webSocketDebuggerUrl }) {
  const socket = new WebSocket(webSocketDebuggerUrl);
  const waiting = new Map();
  let lastId = 0;
  socket.onmessage = ({ data }) => {
    const reply = JSON.parse(data);
    waiting.get(reply.id)?.(reply);
  };
  const closed = once(socket, "close").then(
    () => ({ error: { message: "The target has gone." } }),
    (error) => ({ error }),
  );
  await Promise.race([once(socket, "open"), closed]);

  async function send(method, params = {}) {
    const id = ++lastId;
    const reply = new Promise((resolve) => waiting.set(id, resolve));
    socket.send(JSON.stringify({ id, method, params }));
    const late = sleep(replyMs, { error: { message: "No reply came." } }, { ref: false });
    const { result, error } = await Promise.race([reply, closed, late]);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  async function evaluate(expression) {
    const options = { expression, returnByValue: true, awaitPromise: true };
    return (await send("Runtime.evaluate", options)).result.value;
  }
  return { send, evaluate, detach: () => socket.close() };
}

/** The user in one tab of the site: by default, the only one. */
export async function userIn(rig, target?) {
  target ??= (await siteTabs(rig))[0];
  const { send, evaluate, detach } = await connectTo(target);
  const centreOf = (selector) =>
    evaluate(`{
      const { x, y, width, height } = document.querySelector('${selector}').getBoundingClientRect();
      ({ x: x + width / 2, y: y + height / 2 });
    }`);
  async function clickAt(place) {
    for (const type of ["mousePressed", "mouseReleased"])
      await send("Input.dispatchMouseEvent", { type, ...place, button: "left", clickCount: 1 });
  }

  const user = {
    id: target.id,
    evaluate,
    detach,
    async state() {
      for (const end = Date.now() + replyMs; Date.now() < end;) {
        const state = await evaluate("window.inspectStandIn?.()");
        if (state) return state;
        await sleep(20);
      }
      throw new Error("The stand-in did not start.");
    },
    click: async (control) => clickAt((await user.state()).controls[control]),
    openChat: async (id) => clickAt(await centreOf(`a[href$="${id}"]`)),
    async type(text) {
      await evaluate(`document.querySelector("textarea").focus()`);
      await send("Input.insertText", { text });
    },
    async pressEnter() {
      for (const type of ["keyDown", "keyUp"])
        await send("Input.dispatchKeyEvent", { type, key: "Enter", windowsVirtualKeyCode: 13 });
    },
    async attach(path) {
      const expression = `document.querySelector("input[type=file]")`;
      const { objectId } = (await send("Runtime.evaluate", { expression })).result;
      await send("DOM.setFileInputFiles", { objectId, files: [path] });
    },
    /** What the extension says over the page about a job. */
    sign: () =>
      evaluate(`document.querySelector("#ds-vision-job")?.shadowRoot.lastChild.textContent ?? ""`),
    freeze: () => send("Page.setWebLifecycleState", { state: "frozen" }),
    wake: () => send("Page.setWebLifecycleState", { state: "active" }),
    close: () => fetch(`${rig.devtools()}/json/close/${target.id}`),
  };
  return user;
}

/** The user opens the site in a window of their own. */
export async function openOwnTab(rig, path = "") {
  const browser = await connectTo(await (await fetch(`${rig.devtools()}/json/version`)).json());
  const url = site + path;
  const { targetId } = await browser.send("Target.createTarget", { url, newWindow: true });
  browser.detach();
  const targets = await (await fetch(`${rig.devtools()}/json/list`)).json();
  const user = await userIn(
    rig,
    targets.find(({ id }) => id === targetId),
  );
  await user.state();
  return user;
}

/** Runs an expression in the extension's worker. */
export async function inWorker(rig, expression) {
  const targets = await (await fetch(`${rig.devtools()}/json/list`)).json();
  const worker = await connectTo(
    targets.find(({ url }) => url.startsWith("chrome-extension:") && url.endsWith(".js")),
  );
  return worker.evaluate(expression).finally(worker.detach);
}

/** Leaves the work tab as the only tab of the site. */
export async function closeOtherTabs(rig) {
  await inWorker(
    rig,
    `(async () => {
      const { workTab } = await chrome.storage.session.get("workTab");
      const tabs = await chrome.tabs.query({ url: "${site}*" });
      const kept = tabs.find(({ id }) => id === workTab) ?? tabs[0];
      await chrome.storage.session.set({ workTab: kept.id });
      await chrome.tabs.remove(tabs.filter((tab) => tab !== kept).map(({ id }) => id));
    })()`,
  );
  while ((await siteTabs(rig)).length > 1 || rig.site.openTabs() > 1) await sleep(20);
}
