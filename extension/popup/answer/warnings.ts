// A warning's own message speaks to an agent, in English. These speak to a person at the popup.
import { failure } from "../../../shared/errors.ts";
import type { ShownWarning } from "../../../shared/popup.ts";
import { adviceFor } from "../advice.ts";
import { placeOf } from "../names.ts";
import { hasText, listOf, t } from "../text.ts";

/** One sentence for each code, which names all the images that it is about. */
export function describeWarnings(warnings: ShownWarning[], names: string[]): string[] {
  const byCode = Map.groupBy(warnings, ({ code }) => code);
  const sentences = [...byCode].map(([code, alike]) => {
    // Questions that version 1 stored have the older name.
    const key = `warning_${code === "UNUSABLE_COORDINATES" ? "CLAIM_MISPLACED" : code}`;
    if (hasText(key)) return t(key, subjectOf(alike, names));
    const cause = failure.safeParse({ code, message: "", manual_action: "" }).data;
    return cause ? t("warning_failure", adviceFor(cause).title) : t("warning_other", code);
  });
  return [...new Set(sentences)];
}

function subjectOf(warnings: ShownWarning[], names: string[]): string {
  const ids = warnings.flatMap(({ media_ids, message }) =>
    media_ids.length > 0 ? media_ids : (message.match(/\bmedia_\d{3}/g) ?? []),
  );
  const meant = names.filter((_, at) => names.length === 1 || ids.map(placeOf).includes(at));
  return meant.length > 0 ? listOf(meant) : t("some_image");
}
