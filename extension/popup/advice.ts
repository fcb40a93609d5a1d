// An error's own next step speaks to an agent, in English. These speak to a person at the popup.
import type { ErrorCode, Failure } from "../../shared/errors.ts";
import type { HostState, Request } from "./messages.ts";
import { t, when, type TextKey } from "./text.ts";

type Topic = TextKey extends infer Key ? (Key extends `next_${infer Name}` ? Name : never) : never;
type Remedy = Extract<Request["type"], "show_site" | "check" | "resume" | "calibrate">;

const topics: [Topic, ErrorCode[], Remedy[]][] = [
  ["sign_in", ["LOGIN_OR_COMPOSER_NOT_VERIFIED"], ["show_site", "check"]],
  ["human_check", ["HUMAN_CHECK_REQUIRED"], ["show_site", "check"]],
  ["muted", ["ACCOUNT_MUTED"], ["resume"]],
  ["quota", ["QUOTA_EXHAUSTED"], ["resume"]],
  ["budget", ["DAILY_BUDGET_REACHED"], []],
  [
    "controls",
    [
      "COMPOSER_NOT_FOUND",
      "NEW_CONVERSATION_CONTROL_NOT_FOUND",
      "NEW_CONVERSATION_NOT_VERIFIED",
      "VISION_MODE_NOT_VERIFIED_ENABLED",
      "DEEP_THINK_CONTROL_NOT_FOUND",
      "DEEP_THINK_NOT_VERIFIED_ENABLED",
      "UPLOAD_CONTROL_NOT_FOUND",
    ],
    ["calibrate", "check"],
  ],
  ["busy", ["SITE_BUSY", "RATE_LIMITED", "QUEUE_FULL"], []],
  ["refused", ["ANSWER_REFUSED"], []],
  ["incomplete", ["ANSWER_INCOMPLETE", "RESPONSE_FINAL_TEXT_TIMEOUT"], ["show_site"]],
  ["upload", ["UPLOAD_FAILED", "UPLOAD_PREVIEW_NOT_VERIFIED"], []],
  [
    "chat_gone",
    ["SESSION_MISMATCH", "SESSION_CONTEXT_NOT_VERIFIED", "FOLLOWUP_SESSION_NOT_AVAILABLE"],
    [],
  ],
  ["interrupted", ["BROWSER_DISCONNECTED"], []],
  ["host_missing", ["BROWSER_NOT_RUNNING"], ["check"]],
  ["outdated", ["EXTENSION_OUTDATED"], []],
  ["config", ["INVALID_CONFIG"], ["check"]],
  ["cancelled", ["JOB_CANCELLED"], []],
  ["not_calibrated", ["CALIBRATION_CANCELLED"], []],
];

/** The same question would meet the same end. */
export function isWorthRetrying({ code }: Failure): boolean {
  return (
    code !== "ANSWER_REFUSED" &&
    code !== "SESSION_MISMATCH" &&
    code !== "FOLLOWUP_SESSION_NOT_AVAILABLE"
  );
}

export function adviceFor({ code, manual_action, retry_at }: Failure) {
  const [topic, , remedies = []] = topics.find(([, codes]) => codes.includes(code)) ?? [];
  if (!topic) return { title: t("problem_other"), next: manual_action, remedies };
  const until = retry_at ? when(retry_at) : t("later");
  return { title: t(`problem_${topic}`), next: t(`next_${topic}`, until), remedies };
}

/** One reading of the host's state, for both the status line and the toolbar badge. */
export function summarise({ status, obstacle }: HostState) {
  if (obstacle) return { tone: "blocked", text: adviceFor(obstacle).title } as const;
  if (!status) return { tone: "starting", text: t("status_starting") } as const;
  if (status.queue === 0) return { tone: "ready", text: t("status_ready") } as const;
  const text = status.queue === 1 ? t("status_busy") : t("status_queue", status.queue - 1);
  return { tone: "busy", text } as const;
}
