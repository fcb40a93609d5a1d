import * as z from "zod";

const count = z.int().positive();

const baseUrl = z.url({ protocol: /^https?$/ }).refine((url) => !/[@?#]/.test(url), {
  error: "expected an address with no user name, query or fragment",
});

const endpoint = z.strictObject({
  model: z.string().min(1),
  base_url: baseUrl,
  // Errors name the variable, so a key that was pasted here must not pass for a name.
  api_key_env: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, "expected a variable's name in capitals, not the key itself")
    .optional(),
  api_key_file: z.string().min(1).optional(),
  /** The provider's own request fields, such as `thinking` or `watermark`. */
  extra_body: z.record(z.string(), z.json()).optional(),
  headers: z
    .record(
      z.string().regex(/^[\w-]+$/),
      z.string().regex(/^[ -~]*$/, "expected one line of ASCII text"),
    )
    .optional(),
  /** In place of the proxy variables. `false` connects directly. */
  proxy: z
    .union([z.url({ protocol: /^(?:https?|socks5)$/ }), z.literal(false)], {
      error: "expected false or an address such as http://127.0.0.1:7890",
    })
    .optional(),
  /** The pictures of one request, as base64. Gemini takes 20 MB in all. */
  max_megabytes: z.number().positive().default(18),
});
export type Endpoint = z.infer<typeof endpoint>;

export const apiEntry = endpoint.extend({
  protocol: z.enum(["chat-completions", "responses"]).default("chat-completions"),
  stream: z.boolean().default(true),
  box_order: z.enum(["xyxy", "yxyx"]).optional(),
  max_images: count.default(50),
  concurrency: count.max(64).default(8),
});
export type ApiEntry = z.infer<typeof apiEntry>;

const entry = z.union([z.literal("browser"), apiEntry], {
  // A union's own message is "Invalid input", which names no key.
  error: ({ errors }) => {
    const { path = [], message } = errors[1]?.[0] ?? {};
    if (path.length > 0) return `${z.core.toDotPath(path)}: ${message}`;
    return 'expected "browser" or { "model", "base_url", "api_key_env", "protocol" }';
  },
});
export type RouteEntry = z.infer<typeof entry>;

const editEntry = endpoint.extend({
  body: z.enum(["multipart", "json", "generations"]).default("multipart"),
});
export type EditEntry = z.infer<typeof editEntry>;

const list = <Entry extends z.ZodType>(item: Entry) => z.array(item).min(1).optional();

export const routeSettings = z.strictObject({
  understand: list(entry),
  extract: list(entry),
  locate: list(entry),
  fallbacks: z.array(entry).default([]),
  generate: list(endpoint),
  edit: list(editEntry),
});

/** `example.com`, `*.example.com`, `localhost:3000` or `[::1]`. */
const hostPattern = z
  .string()
  .toLowerCase()
  .regex(
    /^(?:(?:\*\.)?[\p{L}\d_.-]+|\[[\da-f:]+\])(?::\d{1,5})?$/u,
    "expected a host such as example.com, *.example.com or localhost:3000",
  )
  .refine((host) => URL.canParse(`http://${host.replace("*.", "")}`), "expected a valid host");

export const guiSettings = z.strictObject({
  enabled: z.boolean().default(false),
  allowed_hosts: z.array(hostPattern).optional(),
  max_steps: count.default(100),
  max_minutes: z.number().positive().max(1440).default(30),
});
export type GuiSettings = z.infer<typeof guiSettings>;
