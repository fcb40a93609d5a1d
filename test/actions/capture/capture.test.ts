import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { closeBrowser } from "../../../bridge/actions/capture/browser.ts";
import { call } from "../../../bridge/engine/engine.ts";
import { chromiumPath } from "../../chromium.ts";
import { scratchContext } from "../../scratch.ts";
import { localSite } from "../gui/site.ts";

// The browser runs with the product's own flags, which let it look up no name but localhost. For the
// proxy, every name is on loopback, and 127.0.0.2 plays the public internet.
const lookups = vi.hoisted(() => []);
vi.mock("node:dns/promises", () => ({
  async lookup(host) {
    lookups.push(host);
    return [{ address: host === "cdn.test" ? "127.0.0.2" : "127.0.0.1", family: 4 }];
  },
}));
vi.mock("../../../bridge/routes/addresses.ts", async (original) => ({
  ...(await original()),
  isPublicAddress: (address) => address === "127.0.0.2",
}));

let site;
beforeAll(async () => {
  vi.stubEnv("DS_VISION_BROWSER", chromiumPath);
  site = await localSite();
});
afterAll(async () => {
  await closeBrowser();
  site.close();
});

/** A caller in a folder that holds these files. */
function project(files = {}) {
  const { cwd, dataDir, signal } = scratchContext();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const use = async (request) =>
    JSON.parse(JSON.stringify(await call(request, { cwd, dataDir, signal })));
  return { cwd, use, capture: (input, options) => use({ action: "capture", input, options }) };
}

async function colorAt(path, left, top) {
  const pixel = sharp(path).extract({ left, top, width: 1, height: 1 }).removeAlpha();
  return (await pixel.raw().toBuffer()).toString("hex");
}

const local = (body) => site.page(body, "localhost");
const messages = ({ problems }) => problems.map(({ message }) => message);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const square = (color) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50"><rect width="50" height="50" fill="${color}"/></svg>`;

test("a file is pictured with its styles and modules, at the size and in the scheme asked for", async () => {
  const { cwd, capture } = project({
    "my site/index.html": `<title>梨</title><link rel=stylesheet href=/a.css><script type=module src=a.js></script>`,
    "my site/a.css": "@media (prefers-color-scheme: dark) { .ready { background: #102030 } }",
    "my site/a.js": "document.body.className = 'ready'",
  });
  const options = { width: 390, height: 300, scale: 2, color_scheme: "dark", out: "shot.png" };
  const result = await capture("my site", options);
  expect(result).toMatchObject({ width: 780, height: 600, http_status: 200, title: "梨" });
  expect(result).toMatchObject({ path: join(cwd, "shot.png"), problems: [] });
  expect(await colorAt(result.path, 779, 599)).toBe("102030");
  expect(JSON.stringify(result).length).toBeLessThan(1000);
});

test("each problem is told once, with no value from an address", async () => {
  const missing = site.add([404, ""], "localhost");
  const page = `<img src="${missing}?sig=hunter2"><script>
    for (let n = 0; n < 3; n++) console.error("again");
    for (let n = 0; n < 30; n++) console.error("noise", n);
    null.length</script>`;
  const url = site.add([500, page], "localhost");
  const { http_status, problems } = await project().capture(url.replace("http://", ""));
  expect(http_status).toBe(500);
  const at = (line) => `${new URL(url).pathname}:${line}`;
  expect(problems).toHaveLength(14);
  expect(problems).toEqual(
    expect.arrayContaining([
      { kind: "request", message: `GET ${missing}?sig=… 404` },
      { kind: "console", message: "again", at: at(2), count: 3 },
      { kind: "console", message: "Others, which are not listed.", count: 21 },
      { kind: "exception", message: expect.stringMatching(/^TypeError: Cannot/), at: at(4) },
    ]),
  );
});

test("an error status with no page is a result, and a reply that is never read is no delay", async () => {
  const { capture } = project();
  const empty = await capture(site.add([404, ""], "localhost"));
  expect([empty.http_status, codesOf(empty)[0]]).toEqual([404, "EMPTY_RESPONSE"]);
  const unread = site.add([200, "x", { "cache-control": "no-store" }], "localhost");
  const result = await capture(local(`<script>fetch("${unread}")</script>`));
  expect(codesOf(result)).not.toContain("STILL_LOADING");
});

test("a full page has what loads on sight, and map finds an element in any picture", async () => {
  const { capture, use } = project({
    "a.html": `<body style="margin: 0; height: 9000px"><img loading=lazy src=red.svg style="position: absolute; top: 8900px">
      <main style="position: absolute; left: 100px; top: 5000px; width: 200px; height: 100px"><p style="margin: 0; height: 50px"></main>
      <script>new IntersectionObserver(([{ isIntersecting, target }]) => isIntersecting && (target.style.background = "blue"))
        .observe(document.querySelector("main"))</script>`,
    "red.svg": square("red"),
  });
  const whole = await capture("a.html", { full_page: true, width: 400 });
  expect(whole).toMatchObject({ width: 400, height: 9000 });
  expect(await colorAt(whole.path, 10, 8910)).toBe("ff0000");
  expect(await colorAt(whole.path, 110, 5010)).toBe("0000ff");

  const { coordinate_chain, ...part } = await capture("a.html", { selector: "main", scale: 2 });
  expect(part).toMatchObject({ width: 400, height: 200 });
  expect(await colorAt(part.path, 0, 0)).toBe("0000ff");
  const map = (operation, fields) => use({ action: "map", operation, ...fields });
  const box = [0, 0, 999, 499];
  const anchor = await map("normalized_to_measurable_anchor", { box, coordinate_chain });
  const [best] = (await map("anchor_to_geometry_candidates", { anchor })).candidates;
  expect(best).toMatchObject({ target_id: "body > main:nth-child(2) > p" });
  expect(best.rect).toEqual([100, 5000, 300, 5050]);
});

test("what a picture leaves out is said", async () => {
  const { capture } = project();
  const options = { full_page: true, width: 100 };
  const tall = await capture(local(`<body style="height: 50000px">`), options);
  expect([tall.height, codesOf(tall)[0]]).toEqual([32_000, "PAGE_CUT"]);
  const pane = `<div style="height: 90vh; overflow: auto"><p style="height: 3000px"></div>`;
  expect(codesOf(await capture(local(pane), options))).toContain("PAGE_CUT");
});

test("wait_for waits for an element, and a font or a stream that never ends is given up on", async () => {
  const page = `<style>@font-face { font-family: a; src: url(/hang) }</style>
    <p style="font: 300px/1 a; margin: 0">█</p><script>setTimeout(() => document.body.id = document.title = "late", 300)</script>`;
  const url = site.add(
    (response) => void response.write(`<meta charset=utf-8>${page}`),
    "localhost",
  );
  const result = await project().capture(url, { wait_for: "#late" });
  expect([result.title, codesOf(result)[0]]).toEqual(["late", "STILL_LOADING"]);
  expect(await colorAt(result.path, 80, 150)).toBe("000000");
});

test("a secret in a form does not show in the picture", async () => {
  const { capture, use } = project();
  const form = (secret) => local(`<input type=password value=x><input id=cvc value=${secret}>`);
  const [a, b] = [await capture(form("123")), await capture(form("987"))];
  expect(codesOf(a)).toContain("FIELDS_MASKED");
  const { maxDiff } = await use({
    action: "measure",
    operation: "diff",
    inputs: [a.path, b.path],
    detail: "full",
  });
  expect(maxDiff).toBe(0);
});

describe("what a page can reach", () => {
  test("a file reads its own folder only, and opens or frames no other file", async () => {
    const { cwd, capture } = project({
      "secret.html": "<body bgcolor=red>",
      "site/other.html": "<body bgcolor=red>",
      "site/.env": "KEY",
      "site/data.json": "[1]",
    });
    symlinkSync(join(cwd, "secret.html"), join(cwd, "site/link.html"));
    const files = ["data.json", ".env", "link.html", "../secret.html", "..%2Fsecret.html"];
    const frame = (src) => `<iframe src="${src}" width=100 height=100></iframe>`;
    writeFileSync(
      join(cwd, "site/a.html"),
      `${frame(`file://${cwd}/secret.html`)}${frame("other.html")}<script type=module>
      const read = (name) => fetch(name).then((reply) => reply.text(), () => "-");
      document.title = (await Promise.all(${JSON.stringify(files)}.map(read))).join(" ");
      location = "other.html"</script>`,
    );
    const result = await capture("site/a.html");
    expect(result.title).toBe("[1] - - - -");
    expect(await colorAt(result.path, 50, 50)).toBe("ffffff");
    expect(await colorAt(result.path, 150, 50)).toBe("ffffff");
    expect(messages(result).join()).toContain("cannot open or frame another local file");
  });

  test("public pictures and loopback load, and nothing reaches a host that is not public", async () => {
    const cdn = createServer((_, response) =>
      response.writeHead(200, { "content-type": "image/svg+xml" }).end(square("lime")),
    );
    const udp = createSocket("udp4");
    const packets = [];
    udp.on("message", (packet) => packets.push(packet));
    await once(cdn.listen(0, "127.0.0.2"), "listening");
    await once(udp.bind(0, "127.0.0.1"), "listening");
    onTestFinished(() => void (cdn.close(), udp.close()));
    const inside = site.at("intranet.test", "/");
    const api = site.add([200, "api", { "access-control-allow-origin": "*" }], "localhost");
    const result = await project({
      "a.html": `<img src="http://cdn.test:${cdn.address().port}/"><img src="${inside}"><script type=module>
        const socket = new WebSocket("${inside.replace("http", "ws")}");
        const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${udp.address().port}" }] });
        peer.createDataChannel("");
        await peer.setLocalDescription();
        document.title = await (await fetch("${api}")).text()</script>`,
    }).capture("a.html", { wait_for: 300 });
    expect(await colorAt(result.path, 20, 20)).toBe("00ff00");
    expect(result.title, messages(result).join()).toBe("api");
    expect(messages(result).join()).toContain("local or private network");
    expect(site.requests.filter(({ headers }) => headers.host.startsWith("intranet"))).toEqual([]);
    expect(packets).toEqual([]);
    // Nor has any of the browser's own services reached the proxy, in this test or those before.
    expect(new Set(lookups)).toEqual(new Set(["cdn.test", "intranet.test"]));
  });

  test("another host needs the user's consent, also at the end of a redirect", async () => {
    const away = site.at("other.test", "/");
    const redirect = site.add([302, "", { location: away }], "localhost");
    const { capture } = project();
    for (const input of [away, redirect, "data:text/html,a", site.at("a:b@localhost", "/")]) {
      expect((await capture(input)).error.code).toBe("CAPTURE_URL_REFUSED");
    }
    const gui = { enabled: true, allowed_hosts: ["app.test"] };
    const listing = project({ "data/config.json": JSON.stringify({ gui }) });
    expect((await listing.capture(away)).error.message).toContain("allowed_hosts does not list");
  });
});

test("a mistake is named", async () => {
  const { capture } = project({ "a.html": "<p>", "a.txt": "", "mine.png": "mine" });
  const closed = await localSite();
  closed.close();
  const errors = [
    ["b.html", {}, "no page at b.html"],
    ["a.txt", {}, "not an HTML"],
    ["a.html", { selector: "main" }, "nothing visible"],
    ["a.html", { selector: "p[" }, "INVALID_REQUEST"],
    ["a.html", { out: "mine.png" }, "OUTPUT_"],
    ["a.html", { width: 8000, height: 8000, scale: 2 }, "megapixels"],
    [closed.origin, {}, "Start the page's server"],
  ];
  for (const [input, options, words] of errors) {
    expect(JSON.stringify((await capture(input, options)).error)).toContain(words);
  }
});
