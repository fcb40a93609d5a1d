import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { afterEach, expect, test, vi } from "vitest";
import { listTools } from "../../../bridge/engine/engine.ts";
import { isProvidersOwn, isPublicAddress } from "../../../bridge/routes/addresses.ts";
import { download } from "../../../bridge/actions/generate/download.ts";
import { configured, serve } from "../../routes/configured.ts";
import { failure } from "../../routes/loopback.ts";

const tool = { tool: "ds_vision_image" };
const picture = (width, alpha = 1) =>
  sharp({ create: { width, height: 20, channels: 4, background: { r: 9, g: 99, b: 9, alpha } } });
const png = await picture(30).png().toBuffer();
const inline = (bytes) => ({ created: 1, data: [{ b64_json: bytes.toString("base64") }] });
const linked = (url) => ({ created: 1, data: [{ url }] });

afterEach(() => vi.unstubAllEnvs());

async function generate(reply, fields) {
  const server = await serve(reply, fields);
  const { call, dataDir } = configured({ routes: { generate: [server.entry] } });
  return {
    server,
    dataDir,
    result: await call({ prompt: "A field", size: "30x20", detail: "full" }, tool),
  };
}

async function edit(fields, count) {
  const server = await serve(() => inline(png), fields);
  const { call, cwd } = configured({ routes: { edit: [server.entry] } });
  const photo = picture(40).withExif({ IFD0: { Artist: "Somebody" } });
  writeFileSync(join(cwd, "in.jpg"), await photo.jpeg().toBuffer());
  writeFileSync(join(cwd, "mask.png"), await picture(40, 0).png().toBuffer());
  const inputs = Array(count).fill("in.jpg");
  const result = await call({ prompt: "Add snow", inputs, mask: "mask.png", detail: "full" }, tool);
  expect(result).toMatchObject({ operation: "edit", width: 30 });
  expect(server.requests[0].url).toBe("/v1/images/edits");
  return server.requests[0];
}

test("the extra tools are listed only when config.json asks for them", async () => {
  const entry = { model: "painter", base_url: "https://host.test/v1" };
  const listed = (config) => listTools(configured(config).dataDir);
  const plain = await listed({});
  expect(plain.map(({ name }) => name)).toEqual(["ds_vision"]);
  expect(await listed({ routes: { understand: [entry] }, gui: { enabled: false } })).toEqual(plain);
  expect(await listed({ routes: { edit: [entry] } })).toMatchObject([
    ...plain,
    { name: tool.tool },
  ]);
  expect(await listed({ gui: { enabled: true } })).toMatchObject([
    ...plain,
    { name: "ds_vision_gui" },
  ]);
});

test("a base64 reply becomes a new file in the data folder, and not part of the record", async () => {
  const usage = { input_tokens: 5, output_tokens: 272 };
  const extra_body = { quality: "low" };
  const { server, result, dataDir } = await generate(() => ({ ...inline(png), usage }), {
    extra_body,
  });
  expect(server.requests[0].url).toBe("/v1/images/generations");
  expect(server.requests[0].json).toEqual({
    model: "seer",
    prompt: "A field",
    size: "30x20",
    quality: "low",
  });
  expect(result).toMatchObject({ format: "png", width: 30, height: 20, attempts: [{ usage }] });
  expect(dirname(result.path)).toBe(join(dataDir, "files", result.run_id));
  expect(readFileSync(result.path)).toEqual(png);
  const record = readFileSync(join(dataDir, "runs", `${result.run_id}.json`), "utf8");
  expect(record).not.toContain(png.toString("base64"));
});

test("a linked picture is fetched without the key, through a redirect", async () => {
  vi.stubEnv("PAINT_KEY", "sk-0123456789abcdef");
  const jpeg = await picture(30).jpeg().toBuffer();
  const store = await serve(({ url }) =>
    url === "/a" ? [302, "", { location: "/b" }] : [200, jpeg],
  );
  const { server, result } = await generate(() => linked(`${store.origin}/a`), {
    api_key_env: "PAINT_KEY",
  });
  expect(server.requests[0].headers.authorization).toBe("Bearer sk-0123456789abcdef");
  expect(store.requests.map(({ headers }) => headers.authorization)).toEqual([
    undefined,
    undefined,
  ]);
  expect(result.path).toMatch(/\.jpeg$/);
  expect(readFileSync(result.path)).toEqual(jpeg);
});

test.each([
  [1, "image"],
  [2, "image[]"],
])(
  "a multipart edit of %i sends %s without metadata, and the mask's transparency",
  async (count, field) => {
    const { bytes, headers } = await edit({}, count);
    const form = await new Response(bytes, { headers }).formData();
    expect([form.get("model"), form.get("prompt")]).toEqual(["seer", "Add snow"]);
    expect(form.getAll(field).map(({ type }) => type)).toEqual(Array(count).fill("image/jpeg"));
    expect(bytes.includes("Somebody")).toBe(false);
    expect((await sharp(await form.get("mask").arrayBuffer()).stats()).isOpaque).toBe(false);
  },
);

test("a JSON edit sends data URLs", async () => {
  const [link, mask] = ["jpeg", "png"].map((type) => ({
    image_url: expect.stringContaining(`data:image/${type};base64,`),
  }));
  const { json } = await edit({ body: "json" }, 2);
  expect(json).toEqual({ model: "seer", prompt: "Add snow", images: [link, link], mask });
});

test("a provider that edits through its generations endpoint gets the image, and no mask", async () => {
  const server = await serve(() => inline(png), { body: "generations" });
  const { call } = configured({ routes: { edit: [server.entry] } });
  const url = `data:image/png;base64,${png.toString("base64")}`;
  const request = { prompt: "Add snow", inputs: [url] };
  const mask = `data:image/png;base64,${(await picture(30, 0).png().toBuffer()).toString("base64")}`;
  expect((await call({ ...request, mask }, tool)).error.message).toContain("takes none");
  expect((await call(request, tool)).status).toBe("completed");
  const json = { prompt: "Add snow", image: expect.stringMatching(/^data:image\/png;base64,/) };
  expect(server.requests).toMatchObject([{ url: "/v1/images/generations", json }]);
});

test("an outage moves on to the next route, and a refusal does not", async () => {
  const backup = await serve(() => inline(png));
  const first = await serve(({ json }) =>
    json.prompt === "Rude" ? failure(400, "Rejected", "moderation_blocked") : failure(500, "Down"),
  );
  const { call } = configured({ routes: { generate: [first.entry, backup.entry] } });
  expect(await call({ prompt: "Rude" }, tool)).toMatchObject({ error: { code: "ANSWER_REFUSED" } });
  expect(backup.requests).toEqual([]);
  expect(await call({ prompt: "A field" }, tool)).toMatchObject({ route: backup.name, width: 30 });
});

test.each([
  ["a web page", inline(Buffer.from("<html>")), /not a PNG/],
  [
    "an SVG",
    inline(Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')),
    /not a PNG/,
  ],
  ["half a PNG", inline(png.subarray(0, -30)), /could not be used/],
  ["a local file", linked("file:///nothing.png"), /not http/],
  ["nothing", { data: [] }, /format/],
])("%s is no picture", async (_, body, message) => {
  const { error } = (await generate(() => body)).result;
  expect(error).toMatchObject({
    code: "PICTURE_NOT_RETRIEVED",
    message: expect.stringMatching(message),
  });
});

test("a download that never ends is cut off, by size and by time", async () => {
  const store = await serve(({ url }, response) => {
    const pour = () => response.write(Buffer.alloc(2 ** 20));
    if (url === "/flood") response.on("drain", pour);
    pour();
  });
  const { result } = await generate(() => linked(`${store.origin}/flood`));
  expect(result.error.message).toContain("larger than 48 MiB");

  const stalled = download(`${store.origin}/stall`, store.entry, AbortSignal.timeout(100));
  await expect(stalled).rejects.toThrow("timeout");
});

test.each([
  [{ operation: "edit" }, "inputs"],
  [{ inputs: ["in.png"], operation: "generate" }, "inputs"],
  [{}, "routes.generate"],
  [{ inputs: ["in.png"], mask: "wide.png" }, "size of the first"],
  [{ inputs: ["in.png"], mask: "in.png" }, "opaque"],
])("%j is refused before anything is sent", async (fields, named) => {
  const server = await serve(() => inline(png));
  const { call, cwd } = configured({ routes: { edit: [server.entry] } });
  writeFileSync(join(cwd, "in.png"), png);
  writeFileSync(join(cwd, "wide.png"), await picture(50).png().toBuffer());
  const { error } = await call({ prompt: "Snow", ...fields }, tool);
  expect(error).toMatchObject({ code: "INVALID_REQUEST", message: expect.stringContaining(named) });
  expect(server.requests).toEqual([]);
});

test("a remote provider cannot link to this machine, by address or by name", async () => {
  const store = await serve(() => [200, png]);
  const { signal } = new AbortController();
  for (const link of [store.origin, store.origin.replace("127.0.0.1", "localhost")]) {
    // The store stands for a proxy too, so that it sees whatever is let through.
    for (const proxy of [undefined, store.origin]) {
      const fetched = download(link, { base_url: "https://provider.test/v1", proxy }, signal);
      await expect(fetched).rejects.toThrow("local or private address");
    }
  }
  expect(store.requests).toEqual([]);
});

test("only addresses on the public internet count as public", () => {
  const v4 = ["0.0.0.0", "10.1.2.3", "100.100.0.1", "169.254.1.1", "172.31.0.1", "192.168.0.1"];
  const v6 = ["::", "::1", "::ffff:7f00:1", "fd00::1", "fe80::1", "64:ff9b::a00:1", "2002:a00:1::"];
  const open = ["203.0.113.7", "172.32.0.1", "2001:db8::1"];
  expect([...v4, ...v6, ...open].filter(isPublicAddress)).toEqual(open);
});

test.each([
  ["http://127.0.0.1:9/a.png", "http://localhost:8080/v1", true],
  ["http://192.168.0.5:9/a.png", "http://192.168.0.5:8080/v1", true],
  ["http://painter.lan:8080/a.png", "http://painter.lan:8080/v1", true],
  ["http://192.168.0.1/a.png", "http://localhost:8080/v1", false],
  ["http://provider.test:9/a.png", "https://provider.test/v1", false],
])("whether %s belongs to %s is %s", (link, provider, isOwn) => {
  expect(isProvidersOwn(new URL(link), new URL(provider))).toBe(isOwn);
});

test("a drawing is sent as a PNG that is still transparent", async () => {
  const server = await serve(() => inline(png), { body: "json" });
  const { call, cwd } = configured({ routes: { edit: [server.entry] } });
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><path d="M0 0h20v20H0z"/></svg>';
  writeFileSync(join(cwd, "in.svg"), svg);
  await call({ prompt: "Add snow", inputs: ["in.svg"] }, tool);
  const [, base64] = server.requests[0].json.images[0].image_url.split(",");
  expect((await sharp(Buffer.from(base64, "base64")).stats()).channels[3].mean).toBe(127.5);
});
