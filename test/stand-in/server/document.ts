import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";
import type { Boot } from "../remote.ts";

export const scriptPath = "/static/main.js";

export async function bundlePage() {
  const root = fileURLToPath(new URL("../page", import.meta.url));
  const [bundle] = (await build({
    root,
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { runtime: "automatic", importSource: "react", development: false } },
    build: { write: false, lib: { entry: "main.tsx", formats: ["iife"], name: "page" } },
  })) as Rolldown.RolldownOutput[];
  return bundle!.output[0].code;
}

/** A proxy also prints as native code, but without the function's name. */
const isHooked = `!String(XMLHttpRequest.prototype.open).startsWith("function open() { [native")`;

export function pageHtml(boot: Omit<Boot, "hookedFirst">) {
  const json = JSON.stringify(boot).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="${boot.settings.language}">
<head>
<script>window.boot = { hookedFirst: ${isHooked}, ...${json} };</script>
<title>DeepSeek</title>
<link rel="icon" href="data:,">
</head>
<body><div id="root"></div><script src="${scriptPath}"></script></body>
</html>`;
}
