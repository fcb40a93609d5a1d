import type { ErrorCode } from "../../shared/errors.ts";

/** The site's notices in English and Chinese, by what they mean. The first match counts. */
const notices: [RegExp, ErrorCode][] = [
  [/suspended|\bmuted\b|\bbanned\b|禁言|停用/i, "ACCOUNT_MUTED"],
  [/quota|usage limit|额度/i, "QUOTA_EXHAUSTED"],
  [/signed out|log in again|重新登录/i, "LOGIN_OR_COMPOSER_NOT_VERIFIED"],
  [/too frequent|too many requests|rate.limit|频繁|频率过快/i, "RATE_LIMITED"],
  [/violate|违反使用规范/i, "ANSWER_REFUSED"],
  [/file limit|failed files|文件数|异常文件/i, "UPLOAD_FAILED"],
  [
    /too long|(length|message) limit|超长|过长|长度上限|字数限制|消息数量达到上限/i,
    "PROMPT_TOO_LONG",
  ],
  [/busy|being generated|unavailable|繁忙|正在生成|不可用/i, "SITE_BUSY"],
];

export function noticeCode(text: string): ErrorCode | undefined {
  return notices.find(([pattern]) => pattern.test(text))?.[1];
}

/** Only the start of an answer counts: further in, these words could be text from the image. */
const refusals = /^\s*(Sorry, that.s beyond my current scope|你好，这个问题我暂时无法回答)/;

export function isRefusal(answer: string): boolean {
  return refusals.test(answer);
}

/** The end of a mute, from its banner, which gives it in local time. */
export function mutedUntil(banner: string): string | undefined {
  const [, ...parts] =
    /(\d{4})\D{1,4}(\d\d?)\D{1,4}(\d\d?)\D{1,5}(\d\d?):(\d\d)/.exec(banner) ?? [];
  const [year = Number.NaN, month = 1, day, hour, minute] = parts.map(Number);
  const written = /until (.{6,40}?\d:\d\d(?: ?[AP]M)?)/i.exec(banner)?.[1]?.replace(" at ", " ");
  return (
    (written ? new Date(written) : new Date(year, month - 1, day, hour, minute)).toJSON() ??
    undefined
  );
}

const riskyLabels =
  /(log|sign).?(out|off)|delete|remove|clear|share|退出|登出|注销|删除|移除|清空|清除|分享/i;

/** Whether a control says that it ends, destroys or publishes something. */
export function isRiskyLabel(label: string): boolean {
  return riskyLabels.test(label);
}
