import { once } from "node:events";
import { createServer } from "node:http";

/**
 * How each real host runs one prompt against the model at `url`, with a dummy key, and with its
 * telemetry and update checks off. `settings` are the user's own, from before the set-up.
 */
export const agents = (url: string, prompt = "") => ({
  "claude-code": {
    run: ["claude", "--print", prompt, "--allowedTools", "mcp__ds-vision__ds_vision"],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      // The scripted model does not search for tools, so they are listed from the start.
      ENABLE_TOOL_SEARCH: "false",
    },
    settings: {
      path: ".claude.json",
      text: '{ "mine": true, "mcpServers": { "other": { "command": "true", "env": { "K": "${MY_KEY}" } } } }',
    },
  },
  codex: {
    run: [
      "codex",
      "exec",
      "--skip-git-repo-check",
      "--config",
      'mcp_servers.ds-vision.default_tools_approval_mode="approve"',
      prompt,
    ],
    env: { SCRIPTED_KEY: "dummy" },
    settings: {
      path: ".codex/config.toml",
      text: `# mine
        model = "scripted"
        model_provider = "scripted"
        check_for_update_on_startup = false
        analytics.enabled = false
        [model_providers.scripted]
        name = "scripted"
        base_url = "${url}/v1"
        env_key = "SCRIPTED_KEY"`,
    },
  },
  gemini: {
    run: ["gemini", "--model", "scripted", "--allowed-mcp-server-names", "ds-vision", "-p", prompt],
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: "dummy",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    },
    settings: {
      path: ".gemini/settings.json",
      text: `{
        // mine
        "mcpServers": { "other": { "command": "true", "env": { "K": "$MY_KEY" } } },
        "security": { "auth": { "selectedType": "gemini-api-key" } },
        "tools": { "allowed": ["mcp_ds-vision_ds_vision"] },
        "privacy": { "usageStatisticsEnabled": false },
        "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false }
      }`,
    },
  },
  opencode: {
    run: ["opencode", "run", "--model", "scripted/model", prompt],
    env: { OPENCODE_DISABLE_AUTOUPDATE: "1", OPENCODE_DISABLE_MODELS_FETCH: "1" },
    settings: {
      path: ".config/opencode/opencode.json",
      text: `{
        // mine
        "provider": { "scripted": {
          "npm": "@ai-sdk/openai-compatible",
          "options": { "baseURL": "${url}/v1", "apiKey": "{env:MY_KEY}" },
          "models": { "model": {} }
        } }
      }`,
    },
  },
  dsh: {
    run: ["dsh", "--profile", "headless", prompt],
    env: { DEEPSEEK_BASE_URL: url, DEEPSEEK_API_KEY: "dummy", DSH_TELEMETRY_DISABLED: "1" },
    settings: { path: ".dsh/cordis.patch.yml", text: "# mine\n[]\n" },
  },
});

/** A proxy that refuses everything. A closed port would be tried again for over a minute. */
const refuser = createServer((_request, response) => response.writeHead(403).end()).unref();
refuser.on("connect", (_request, socket) => {
  socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
});
await once(refuser.listen(0, "127.0.0.1"), "listening");
const proxy = `http://127.0.0.1:${refuser.address().port}`;

/** Nothing of this machine's but PATH, and no way out but loopback. */
export const sealedEnvironment = (home: string) => ({
  HOME: home,
  PATH: process.env.PATH,
  MY_KEY: "dummy-key",
  DO_NOT_TRACK: "1",
  ...Object.fromEntries(
    Object.entries({
      HTTP_PROXY: proxy,
      HTTPS_PROXY: proxy,
      ALL_PROXY: proxy,
      NO_PROXY: "127.0.0.1,localhost",
    }).flatMap(([name, value]) => [name, name.toLowerCase()].map((key) => [key, value])),
  ),
  NODE_USE_ENV_PROXY: "1",
});
