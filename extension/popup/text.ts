import browser from "webextension-polyfill";
import type english from "../public/_locales/en/messages.json";

export type TextKey = keyof typeof english;

export function t(key: TextKey, ...values: (string | number)[]): string {
  return browser.i18n.getMessage(key, values.map(String));
}

/** The time alone if it is today's. */
export function when(time: string | number): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ month: "short", day: "numeric" } as const);
  return date.toLocaleString(t("language"), { ...day, hour: "numeric", minute: "2-digit" });
}

export const hasText = (key: string): key is TextKey => browser.i18n.getMessage(key) !== "";

export const listOf = (items: string[]): string => new Intl.ListFormat(t("language")).format(items);
