import browser from "webextension-polyfill";
import { summarise } from "../popup/advice.ts";
import { t } from "../popup/text.ts";
import { hostEvents, hostState } from "./native-port.ts";

/** The toolbar button shows the queue of every client, or that the user is needed. */
export function keepBadge(): void {
  function draw(): void {
    const { status } = hostState();
    const { tone, text } = summarise(hostState());
    const badge = { starting: "…", ready: "", busy: String(status?.queue), blocked: "!" }[tone];
    const sends = status && t("sends_today", status.sends_today, status.per_day);
    void browser.action.setBadgeText({ text: badge });
    void browser.action.setBadgeBackgroundColor({
      color: tone === "blocked" ? "#c5221f" : "#26304a",
    });
    void browser.action.setTitle({ title: ["DS-VISION", text, sends].filter(Boolean).join(" · ") });
  }
  hostEvents.addEventListener("change", draw);
  draw();
}
