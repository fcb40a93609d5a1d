import "../no-eval.ts";
import browser from "webextension-polyfill";
import { keepBadge } from "./badge.ts";
import { watchGates } from "./gate-watch.ts";
import { connectToHost, tellHost } from "./native-port.ts";
import { acceptPages } from "./pages.ts";
import { acceptPopups } from "./popups.ts";
import { followSignIns } from "./work-tab.ts";

acceptPages((status) => tellHost({ type: "account", status }));
followSignIns();
acceptPopups();
keepBadge();
watchGates();
connectToHost();

// These wake a stopped worker when no tab of the site is open to do it.
browser.runtime.onStartup.addListener(connectToHost);
browser.alarms.onAlarm.addListener(connectToHost);
void browser.alarms.create("wake", { periodInMinutes: 0.5 });
