import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { styleSheet } from "./look.ts";
import { start } from "./navigation.ts";
import { listenToTests } from "./remote.ts";
import { settings } from "./store.ts";
import css from "./style.css?raw";

const locales = { en: "en_US", zh: "zh_CN", fr: "fr_FR" };

document.head.appendChild(document.createElement("style")).textContent = styleSheet(css);
document.body.className = `${locales[settings.language]} light`;

const started = start();
flushSync(() => createRoot(document.getElementById("root")!).render(<App />));
void started.then(listenToTests);
