// A result in the words that a person sees. The page and Copy both start from this.
import { claimStatus, type Findings, type Shown, type ShownChange } from "../../../shared/popup.ts";
import { namesOf, placeOf } from "../names.ts";
import type { Mark, Picture } from "../picture/marked.tsx";
import { t } from "../text.ts";
import { describeWarnings } from "./warnings.ts";
import { forPeople, proseOf } from "./wording.ts";

/** A claim or a change. */
export interface Item {
  text: string;
  tone: Mark["tone"];
  /** Only what is drawn has one. */
  number?: number;
  /** Its image, where there are several, and how it was come by. */
  tags: string[];
  hint?: string;
}

export type Report = ReturnType<typeof reportOf>;

export function reportOf(result: Findings | Shown, images: File[]) {
  const names = namesOf(images);
  const nameOf = (id?: string) => (id && names.length > 1 ? names[placeOf(id)] : undefined);
  const hasPoints = result.claims.some(({ points }) => points.length > 0);
  const worded = (text: string) => forPeople(text, names, hasPoints);

  const pictures = images.map((image, at): Picture => {
    const size = result.media.find(({ media_id }) => placeOf(media_id) === at);
    return { image, name: names[at] ?? "", size, marks: [] };
  });
  let count = 0;
  function draw(
    tone: Mark["tone"],
    places: ({ media_id?: string } & Omit<Mark, "tone" | "number">)[],
  ) {
    const drawn = places.flatMap(({ media_id, boxes, points }) => {
      const picture = media_id && pictures[placeOf(media_id)];
      return picture && boxes.length + points.length > 0 ? { picture, boxes, points } : [];
    });
    if (drawn.length === 0 || tone === "rejected") return undefined;
    const number = ++count;
    for (const { picture, ...spots } of drawn) picture.marks.push({ number, tone, ...spots });
    return number;
  }

  const claims = claimStatus.options
    .flatMap((group) => result.claims.filter(({ status }) => status === group))
    .map((claim): Item => {
      const { statement, status, evidence_state: state, media_id } = claim;
      const { section, in_other_image: other, read_locally: read } = claim;
      const tags = [section, nameOf(media_id), state !== "visible_fact" && t(`state_${state}`)];
      const hint = status === "unresolved" ? t(`hint_${state}`) : undefined;
      return {
        text: worded(statement),
        tone: status,
        number: draw(status, other ? [claim, { ...other, points: [] }] : [claim]),
        tags: tags.flatMap((tag) => tag || []),
        hint: read ? t("hint_read", read) : hint,
      };
    });
  const changes = result.changes.map((change): Item => {
    const places = change.places.map(({ media_id, box }) => ({
      media_id,
      boxes: [box],
      points: [],
    }));
    return { text: describe(change), tone: "measured", number: draw("measured", places), tags: [] };
  });

  const { readings, notes } = "answer" in result ? wordsOf(result) : { readings: [], notes: [] };
  return {
    status: "answer" in result && result.sends > 0 ? result.answer_status : ("measured" as const),
    readings: readings.map(worded),
    notes: notes.map(worded),
    warnings: describeWarnings(result.warnings, names),
    transcripts: result.transcripts.map(({ media_id, lines }) => ({
      name: nameOf(media_id),
      lines,
    })),
    tables: result.tables.map(({ media_id, rows }) => ({ name: nameOf(media_id), rows })),
    items: [...claims, ...changes],
    pictures,
  };
}

/** The answer, and what else the looks wrote. A reply that is all prose is the answer. */
function wordsOf({ answer, readings, final_text, replies, sends, tables, transcripts }: Shown) {
  // Version 1 kept no replies, but the text of one look is its reply.
  const own = replies.length === 0 && sends === 1 ? [final_text] : replies;
  const isCopy = tables.length + transcripts.length > 0;
  const prose = isCopy ? [] : [...new Set(own.map(proseOf))].filter(Boolean);
  const given = readings.length > 0 ? readings : [answer].filter(Boolean);
  const isAllProse =
    prose.length === new Set(own).size && own.every((text) => prose.includes(text.trim()));
  if (isAllProse && prose.length > 0) return { readings: prose, notes: [] };
  return {
    readings: given,
    notes: prose.filter((text) => !given.some((one) => one.includes(text))),
  };
}

function describe({ kind, before, after }: ShownChange): string {
  if (kind === "text" || kind === "color") return t(`change_${kind}`, before ?? "", after ?? "");
  const words = after ?? before;
  return words ? t("change_of", t(`change_${kind}`), words) : t(`change_${kind}`);
}
