import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { call } from "../../../bridge/engine/engine.ts";
import { hasXvfb } from "./browser-program.ts";
import { localSite } from "./site.ts";
import { codesOf, named, useBrowser } from "./use-browser.ts";

const { folder, dataDir, site, configure, gui, show } = await useBrowser();

const onNamed = async (operation, name, fields, confirm) =>
  gui(operation, { ...named(await gui("snapshot"), name), ...fields }, confirm);
const patience = { timeout: 20_000 };

/** A notice comes with the result of its action or, on a slow machine, with a later one. */
async function expectNotice(code, result) {
  if (codesOf(result).includes(code)) return;
  await expect.poll(async () => codesOf(await gui("wait", { ms: 50 })), patience).toContain(code);
}

const save = `<button onclick="document.title = 'Saved'">Save</button>`;

test("an option is chosen by its label, not by a value that looks like it", async () => {
  await show(`<select title="Count"><option value=1>0<option value=2>1<option value=3>2</select>`);
  await onNamed("type", "Count", { text: "2" });
  expect((await gui("snapshot")).elements[0].value).toBe("2");
});

test("map ranks all of a snapshot's elements, when it is given only the first page", async () => {
  const buttons = Array.from({ length: 150 }, (_, n) => `<button>b${n}</button>`);
  const { coordinate_chain, geometry_manifest: whole } = await show(buttons.join(""));
  const last = whole.targets.at(-1);
  const anchor = {
    coordinate_status: "measurable_anchor",
    coordinate_basis: "page_css_pixels",
    coordinate: last.rect,
    coordinate_chain,
  };
  for (const given of [{ ...whole, targets: whole.targets.slice(0, 9) }, undefined]) {
    const { candidates } = await call(
      {
        action: "map",
        operation: "anchor_to_geometry_candidates",
        anchor,
        geometry_manifest: given,
      },
      { cwd: folder, dataDir, signal: new AbortController().signal },
    );
    expect(candidates[0].target_id).toBe(last.target_id);
  }
});

describe("a snapshot", () => {
  test("has only the lines in view, with words as they look", async () => {
    const lines = Array.from({ length: 600 }, (_, n) => `line${n}`).join("\n");
    const { text } = await show(`<p>$<b>1</b>,<span>299</span> <i>is</i> un<b>paid</b></p>
      <pre style="height: 40px; line-height: 20px; overflow: hidden" id="log">${lines}</pre>
      <script>log.scrollTop = 6000</script>`);
    expect(text).toBe("$1,299 is unpaid line300 line301");
  });

  test("has the text that takes no clicks, or lies in no box of its own", async () => {
    const { text, elements } = await show(`
      <div style="position: relative">One <a href=# class=wide style="background: teal">Two</a></div>
      <style>.wide::after { content: ""; position: absolute; inset: 0 }</style>
      <p style="pointer-events: none">Three</p><p><span style="display: contents">Four</span></p>
      <div id=host><b>Six</b></div><p style="height: 0; overflow: hidden; pointer-events: none">Folded</p>
      <script>host.attachShadow({ mode: "open" }).innerHTML = "Five <button><slot></slot></button>"</script>`);
    expect(text).toBe("One Two Three Four Five Six");
    expect(elements.map(({ role, name }) => `${role} ${name}`)).toEqual(["link Two", "button Six"]);
  });

  test("is taken of a long log that streams for ever, in a font that never loads", async () => {
    const lines = Array.from({ length: 20_000 }, (_, n) => `line ${n} of the log`).join("\n");
    const page = `<style>@font-face { font-family: a; src: url(/hang) }</style>
      <body style="margin: 0"><pre style="font: 20px/100px a; margin: 0">${lines}</pre>
      <iframe loading=lazy src=/hang></iframe><script>scrollTo(0, 1e6)</script>`;
    const url = site.add((response) => void response.write(page));
    const { text } = await gui("open", { url, height: 200 });
    expect(text).toBe("line 10000 of the log line 10001 of the log");
  });

  test("comes with the page's problems, each in one result", async () => {
    const url = site.add([503, `<button onclick="null.x">Go</button>`]);
    const opened = await gui("open", { url });
    expect(opened).toMatchObject({ http_status: 503, problems: [{ kind: "request" }] });
    expect((await gui("click", named(opened, "Go"))).problems).toMatchObject([
      { kind: "exception" },
    ]);
  });

  test("tells no secret, and its record holds no value of a field or a query", async () => {
    const fields = ["id=cardNumber", "id=cvc", "name=ccnumber", "placeholder='API key'"];
    const page = site.page(`${fields.map((field) => `<input ${field} value=hunter2>`).join("")}
      <input value="4242 4242 4242 4242"><label>Security code <input value=hunter2></label>
      <button>Copy <span style="-webkit-text-security: disc">hunter3</span></button>
      <button aria-labelledby=cvc></button><input title=Note oninput="echo.innerText = value"><p id=echo>
      <script>console.error(location.href)</script>`);
    const opened = await gui("open", {
      url: `${page}?pwd=hunter4&next=%2F%3Ftoken%3Dhunter5#t=hunter6`,
    });
    const typed = await gui("type", { ...named(opened, "Note"), text: "dear diary" });
    expect(typed.elements.at(-1).value).toBe("dear diary");
    const files = readdirSync(dataDir, { recursive: true }).filter((name) =>
      name.endsWith(".json"),
    );
    const stored = files.map((name) => readFileSync(join(dataDir, name), "utf8")).join();
    expect(stored).toContain(typed.snapshot_id);
    expect(stored).not.toMatch(/hunter|4242 4242|diary/);
    expect(JSON.stringify([opened, typed])).not.toMatch(/hunter|4242 4242/);
  });

  test("withholds a masked value, and is not stopped by a sign-in that is folded away", async () => {
    const snapshot =
      await show(`<input style="-webkit-text-security: disc" title="PIN" value="hunter2">
      <div style="max-height: 0; overflow: hidden"><input type="password"></div>`);
    expect(snapshot.elements).toEqual([{ element_id: "e1", role: "textbox", name: "PIN" }]);
  });

  test("lists what can be seen and reached, and nothing hidden, covered or secret", async () => {
    const { elements, text } = await show(`
      <h1>Basket</h1><p>Two <b>ripe</b> pears</p><p hidden>Unseen</p>
      <label>Note <input value="fragile"></label><input autocomplete="cc-number" value="4111" title="Card">
      <label><input type="checkbox" checked style="display: none">Gift</label>
      <select title="Size"><option>S<option selected>M</select>
      <div style="cursor: pointer"><span>More</span></div><button disabled>Pay</button>
      <div id="host"></div><script>host.attachShadow({ mode: "open" }).innerHTML = "<a href=#>Help</a>"</script>
      <div style="position: relative"><button>Covered</button><p style="position: absolute; inset: 0; margin: 0; background: white"></div>
      <div style="height: 9px; overflow: hidden"><p style="margin-top: 40px"><button>Clipped</button></div>
      <p style="margin-top: 3000px"><button>Below</button>`);
    expect(elements.map((element) => ({ ...element, element_id: undefined }))).toEqual([
      { role: "heading", name: "Basket" },
      { role: "textbox", name: "Note", value: "fragile" },
      { role: "textbox", name: "Card" },
      { role: "checkbox", name: "Gift", state: "checked" },
      { role: "select", name: "Size", value: "M", options: ["S", "M"] },
      { role: "clickable", name: "More" },
      { role: "button", name: "Pay", state: "disabled" },
      { role: "link", name: "Help" },
    ]);
    expect(text).toBe("Basket Two ripe pears Note Gift More Pay Help");
  });

  test("of a crowded page gives its id, picture and chain on the first page", async () => {
    const url = site.page("<button>Go</button>".repeat(450));
    expect(await gui("open", { url, width: 1200, detail: "concise" })).toMatchObject({
      snapshot_id: expect.any(String),
      screenshot: expect.any(String),
      coordinate_chain: {
        render: { css_width: 1200, css_height: 800 },
        target_geometry: { space: "page_css_pixels" },
      },
      warnings: [{ code: "ELEMENTS_OMITTED" }],
      next_cursor: expect.any(String),
    });
  });

  test("places an element of another site's frame on the page, and it can be clicked", async () => {
    const box = "position: absolute; box-sizing: border-box";
    const inner = site.page(
      `<button style="${box}; left: 20px; top: 30px; width: 80px; height: 40px" onclick="innerText = 'Done'">Inner</button>`,
      "pay.frames.test",
    );
    const frame = `${box}; left: 100px; top: 200px; border: 5px solid; padding: 3px`;
    const snapshot = await show(`<iframe style="${frame}" src="${inner}"></iframe>`);
    const target = named(snapshot, "Inner");
    const { targets } = snapshot.geometry_manifest;
    expect(targets.find(({ target_id }) => target_id === target.element_id).rect).toEqual([
      128, 238, 208, 278,
    ]);
    await gui("click", target);
    expect((await gui("snapshot")).text).toBe("Done");
  });
});

describe("actions", () => {
  test("type, keypress and scroll act as a person would", async () => {
    await show(`<form style="height: 3000px"><input name="q" title="Find" value="old">
      <select name="size" title="Size"><option>S<option>M</select><input type="hidden" name="token" value="t0p"></form>`);
    await onNamed("type", "Size", { text: "M" });
    await onNamed("type", "Find", { text: "梨" });
    await gui("type", { snapshot_id: (await gui("snapshot")).snapshot_id, text: "s" });
    const { url } = await onNamed("keypress", "Find", { key: "Enter" });
    expect(url).toMatch(/\?q=…&size=…&token=…$/);
    expect(decodeURI(site.requests.findLast((sent) => sent.url.includes("?")).url)).toContain(
      "?q=梨s&size=M",
    );
    await gui("scroll", { snapshot_id: (await gui("snapshot")).snapshot_id, delta_y: 400 });
    expect((await gui("snapshot")).coordinate_chain.page.scroll_y_css).toBe(400);
  });

  test("a snapshot is good for one action, even when two race, and a mistake does not spend it", async () => {
    const target = named(await show(save), "Save");
    for (const wrong of [
      { element_id: "e99" },
      { elment: "e1" },
      { operation: "keypress", key: "Control+v" },
    ]) {
      expect((await gui("click", { ...target, ...wrong })).error.code).toBe("INVALID_REQUEST");
    }
    const both = await Promise.all([gui("click", target), gui("click", target)]);
    expect(new Set(both.map(({ title, error }) => title ?? error.code))).toEqual(
      new Set(["Saved", "GUI_STALE_SNAPSHOT"]),
    );
  });

  test.each([
    ["scrolls", "scrollTo(0, 5)"],
    ["navigates", "history.pushState(0, '', '/other')"],
    ["moves the button", "question.style.height = '90px'"],
    ["asks another question", "question.innerText = 'Keep Bob?'"],
  ])("a page that %s after the snapshot is refused", async (_, script) => {
    const page = `<body style="height: 3000px"><p id="question">Keep Ann?</p>${save}`;
    const target = named(await show(page), "Save");
    await site.run(script);
    expect((await gui("click", target)).error.code).toBe("GUI_STALE_SNAPSHOT");
    expect(await site.run("document.title")).toBe("Shop");
  });

  test("live_page allows for a clock, but not for a target that moved", async () => {
    const target = named(await show(`<p id="clock">1</p>${save}`), "Save");
    await site.run("clock.style.height = '90px'");
    expect((await gui("click", { ...target, live_page: true })).error.code).toBe(
      "GUI_STALE_SNAPSHOT",
    );
    const again = named(await gui("snapshot"), "Save");
    await site.run("clock.innerText = 2");
    expect((await gui("click", { ...again, live_page: true })).title).toBe("Saved");
  });

  test("a box clicks a canvas, unless that part of it was repainted", async () => {
    const { snapshot_id } =
      await show(`<canvas id="art" style="position: fixed; inset: 0; width: 100vw; height: 100vh"
      onclick="document.title = Math.round(100 * event.x / innerWidth) + ',' + Math.round(100 * event.y / innerHeight)">`);
    const box = [200, 700, 300, 800];
    await site.run("art.getContext('2d').fillRect(200, 0, 50, 50)");
    expect((await gui("click", { snapshot_id, box })).title).toBe("25,75");
    const second = await gui("snapshot");
    await site.run("art.getContext('2d').fillRect(0, 100, 100, 50)");
    const { error } = await gui("click", { snapshot_id: second.snapshot_id, box });
    expect(error.code).toBe("GUI_STALE_SNAPSHOT");
  });

  test("a dialog is dismissed unless it was expected, and a download is refused", async () => {
    const file = site.add([200, "x", { "content-disposition": "attachment" }]);
    await show(
      `<button onclick="document.title = confirm('Sure?')">Delete</button><a href="${file}">Get</a>`,
    );
    expect(await onNamed("click", "Delete")).toMatchObject({
      title: "false",
      warnings: [{ code: "DIALOG" }],
    });
    expect((await onNamed("click", "Delete", { accept_dialog: true })).title).toBe("true");
    await expectNotice("DOWNLOAD_BLOCKED", await onNamed("click", "Get"));
  });

  test("the next snapshot waits for what slides in, so that it can be acted on", async () => {
    const page = await show(`<p id=panel style="transition: margin .6s">${save}</p>
      <button onclick="panel.style.marginLeft = '300px'">Open</button>`);
    const opened = await gui("click", named(page, "Open"));
    expect((await gui("click", named(opened, "Save"))).title).toBe("Saved");
  });

  test("a link cannot start another program", async () => {
    await show(
      `<a href="no-such-app:go" onclick="document.title = event.defaultPrevented">App</a>`,
    );
    expect((await onNamed("click", "App")).title).toBe("true");
  });

  test("a new tab becomes the page, until it closes", async () => {
    const popup = site.page(`<button onclick="window.close()">Done</button>`);
    await show(`<button onclick="window.open('${popup}')">Help</button>`);
    await expectNotice("NEW_TAB", await onNamed("click", "Help"));
    await expect.poll(async () => (await gui("snapshot")).text, patience).toBe("Done");
    expect(await onNamed("click", "Done")).toMatchObject({ performed: true });
    await expect.poll(async () => (await gui("snapshot")).text, patience).toBe("Help");
  });
});

describe("allowed_hosts", () => {
  const strays = () => site.requests.filter(({ headers }) => headers.host.startsWith("other."));

  test("open refuses other schemes, other hosts, and redirects to them", async () => {
    const away = site.at("other.test", "/");
    const redirect = site.add([302, "", { location: site.add([307, "", { location: away }]) }]);
    const withPassword = site.at("me:secret@app.test", "/");
    for (const url of ["file:///nothing", "about:blank", withPassword, away, redirect]) {
      expect((await gui("open", { url })).error.code).toBe("GUI_URL_REFUSED");
    }
    expect(strays()).toEqual([]);
  });

  test("holds for frames, images, workers, sockets, prefetches and new tabs", async () => {
    const away = site.at("other.test", "/");
    const redirect = site.add([302, "", { location: away }]);
    const worker = site.add([200, `fetch("${away}worker")`, { "content-type": "text/javascript" }]);
    const nested = site.page(`<img src="${redirect}">`, "a.frames.test");
    const opened = await gui("open", {
      url: site.page(`<iframe src="${away}frame"></iframe><iframe src="${nested}"></iframe>
        <link rel="prefetch" href="${away}link">
        <script type="speculationrules">{"prefetch": [{"urls": ["${away}rule"]}], "prerender": [{"urls": ["${redirect}"]}]}</script>
        <script>new Worker("${worker}"); new WebSocket("${away.replace("http", "ws")}socket"); navigator.sendBeacon("${away}beacon")</script>
        <a target="_blank" href="${redirect}">Away</a>`),
    });
    expect(codesOf(opened)).toContain("HOST_BLOCKED");
    await expectNotice("HOST_BLOCKED", await onNamed("click", "Away"));
    expect((await gui("snapshot")).text).toBe("Away");
    expect(strays().map(({ url }) => url)).toEqual([]);
  });

  test("holds for another port of the same host, by speculation, a worker's socket or WebRTC", async () => {
    const other = await localSite();
    const udp = createSocket("udp4");
    const packets = [];
    await once(
      udp.on("message", (packet) => packets.push(packet)).bind(0, "127.0.0.1"),
      "listening",
    );
    configure({ allowed_hosts: [site.host] });
    onTestFinished(() => {
      other.close();
      udp.close();
      configure();
    });
    const away = other.page("Blocked words", "127.0.0.1");
    const socket = `new WebSocket("ws://${other.host}")`;
    const page = `<script type=speculationrules>{"prefetch": [{"urls": ["${away}"]}]}</script>
      <a href="${away}">Away</a><script>
      new Worker(URL.createObjectURL(new Blob(['${socket}'])));
      const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${udp.address().port}" }] });
      peer.createDataChannel("");
      peer.setLocalDescription()</script>`;
    const opened = await gui("open", { url: site.page(page, "127.0.0.1") });
    await expectNotice("HOST_BLOCKED", opened);
    expect((await onNamed("click", "Away")).text).toBe("Away");
    expect([other.requests, packets]).toEqual([[], []]);
  });
});

describe("the handoff", () => {
  const signIn = `<form id="gate"><input title="Name"><input type="password"></form>${save}`;

  test.each([
    ["sign_in", signIn],
    ["sign_in", `<form id="gate"><h1>登录</h1><input type="email"></form>`],
    ["captcha", `<iframe id="gate" title="reCAPTCHA"></iframe>`],
  ])("stops at a %s until the page is clear: %#", async (reason, body) => {
    const url = site.livePage(body);
    expect(await gui("open", { url })).toMatchObject({ status: "user_has_control", reason });
    for (const operation of ["snapshot", "click"]) {
      expect((await gui(operation, { url })).error.code).toBe("GUI_USER_HAS_CONTROL");
    }
    expect((await gui("wait", { ms: 0 })).status).toBe("user_has_control");
    await site.run("gate.remove()");
    expect((await gui("wait")).status).toBe("ready");
  });

  test("the agent can leave a sign-in for another address", async () => {
    expect((await gui("open", { url: site.page(signIn) })).status).toBe("user_has_control");
    expect((await show(save)).text).toBe("Save");
  });

  test("a newsletter form, a hidden password field and a solved captcha stop nothing", async () => {
    const { status } = await show(`<form><input type="email"><button>Subscribe</button></form>
      <input type="password" hidden><div class="g-recaptcha">✓<textarea hidden name="g-recaptcha-response">t</textarea></div>`);
    expect(status).toBe("ready");
  });

  test("the user's word is checked against the page", async () => {
    const confirm = vi.fn(async (message) => {
      if (message.startsWith("Not done yet")) await site.run("gate.remove()");
      return true;
    });
    expect((await gui("open", { url: site.livePage(signIn) }, confirm)).status).toBe("ready");
    expect(confirm).toHaveBeenCalledTimes(2);
  });

  test("closing the browser ends a question that the user never answers", async () => {
    const confirm = vi.fn(() => new Promise(() => {}));
    const opening = gui("open", { url: site.page(signIn) }, confirm);
    await vi.waitUntil(() => confirm.mock.calls.length > 0, patience);
    expect((await gui("close")).status).toBe("closed");
    expect((await opening).status).toBe("user_gave_up");
  });

  test.skipIf(!hasXvfb)(
    "a permission prompt goes to the user, and giving up closes the browser",
    async () => {
      configure({ allowed_hosts: ["127.0.0.1"] });
      const button = `<button onclick="navigator.geolocation.getCurrentPosition(() => {})">Near me</button>`;
      await gui("open", { url: site.page(button, "127.0.0.1") });
      const confirm = vi.fn(async () => false);
      expect((await onNamed("click", "Near me", {}, confirm)).status).toBe("user_gave_up");
      expect(confirm.mock.calls).toEqual([[expect.stringContaining("a permission prompt")]]);
      expect((await gui("snapshot")).error.code).toBe("GUI_NOT_OPEN");
    },
  );
});

describe("the browser", () => {
  test("stops at its limit of steps, and closes at its limit of time", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    configure({ max_steps: 1 });
    const target = named(await show(save), "Save");
    expect((await gui("click", target)).error.code).toBe("GUI_LIMIT_REACHED");
    vi.advanceTimersByTime(30 * 60_000);
    expect((await gui("snapshot")).error.message).toContain("gui.max_minutes");
  });

  test("is asked for its sandbox, and does not start again without it", async () => {
    const program = join(folder, "no-sandbox");
    const script = `echo "$@" >> '${folder}/tries'; echo 'No usable sandbox!' >&2; exit 1`;
    writeFileSync(program, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    vi.stubEnv("DS_VISION_BROWSER", program);
    const user = vi.spyOn(process, "getuid").mockReturnValue(1000);
    onTestFinished(() => user.mockRestore());
    await gui("close");
    const { error } = await gui("open", { url: site.page(save) });
    expect(error.message).toContain("its sandbox does not work");
    const tries = readFileSync(join(folder, "tries"), "utf8").trim().split("\n");
    expect(tries).toEqual([expect.not.stringMatching(/--no-sandbox|--headless/)]);
  });
});
