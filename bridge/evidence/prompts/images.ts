import type { Scenario } from "../../../shared/evidence.ts";
import { writeClaim, oneLine, type Claim } from "../claim.ts";
import { languageOf, type Bilingual, type Language } from "./language.ts";
import { phrases } from "./phrases.ts";
import { copiesText, copyForms, scenarios } from "./scenarios.ts";
import { evidenceModes, stages, type EvidenceMode, type Stage } from "./stages.ts";

/** One attachment of a message. */
export interface PictureLabel {
  /** What the model writes after `media_id=`. */
  id: string;
  /** A reduced view of a picture whose tiles are attached too. */
  overview?: boolean;
  /** The id of the picture that this is an enlarged part of. */
  tileOf?: string;
  /** The ids of the pictures that this shows side by side, from left to right. */
  sideBySide?: string[];
}

export interface Question {
  objective: string;
  /** Of the prompt and the reply. Without it, the reply is in the language of the objective. */
  language?: Language;
  /** For a model that writes y before x. Any coordinates that are passed in are in that order. */
  yFirst?: boolean;
}

/** A candidate as the third look is shown it. */
export interface Shown {
  id: string;
  claim: Claim;
  isAnswer: boolean;
}

type Line = Bilingual | string | false | undefined;

export function observationPrompt(
  request: Question & {
    stage: Stage;
    evidenceMode: EvidenceMode;
    scenario?: Scenario;
    compare?: boolean;
    pictures: PictureLabel[];
    /** Measurements to point the model at, such as the regions that differ. One line each. */
    notes?: string[];
  },
): string {
  const { objective, stage, evidenceMode, pictures, compare } = request;
  const { scenario = "general", notes = [] } = request;
  const several = pictures.length > 1;
  const form: Line[] =
    copiesText(scenario) && !compare
      ? [copyForms[scenario], several && phrases.bindingOfCopy, phrases.openingOfCopy]
      : [
          phrases.opening,
          phrases.claims,
          phrases.states,
          several && phrases.binding,
          compare && stage === "inspect" ? phrases.changes : stages[stage],
          scenarios[scenario],
          phrases.naming,
          phrases.quoting,
        ];
  return compose(request, [
    tagged("task", objective),
    attachments(pictures),
    notes.length > 0 && phrases.notes,
    ...notes.map((note) => tagged("note", note)),
    replyLanguage(request),
    ...form,
    evidenceMode !== "text" && evidenceModes[evidenceMode],
    (evidenceMode !== "text" || notes.length > 0) && phrases.coordinates,
    pictures.some(({ tileOf }) => tileOf) && phrases.tiles,
    phrases.imageText,
  ]);
}

export function arbitrationPrompt(
  request: Question & { pictures: PictureLabel[]; candidates: Shown[] },
): string {
  const { objective, pictures, candidates, language = languageOf(objective) } = request;
  const placed = candidates.some(({ claim }) => claim.boxes.length + claim.points.length > 0);
  return compose(request, [
    tagged("task", objective),
    attachments(pictures),
    phrases.arbitration,
    ...candidates.map(({ id, claim, isAnswer }) => {
      const context = claim.context && `(${phrases.context[language]} ${oneLine(claim.context)})`;
      const parts = [`${id}:`, isAnswer && phrases.answerIs[language], writeClaim(claim), context];
      return parts.filter(Boolean).join(" ");
    }),
    placed && phrases.coordinates,
    phrases.imageText,
    replyLanguage(request),
    phrases.decisions,
  ]);
}

export function followupPrompt(request: Question & { priorClaims?: string[] }): string {
  const { objective, priorClaims = [] } = request;
  return compose(request, [
    phrases.followup,
    tagged("task", objective),
    priorClaims.length > 0 && phrases.prior,
    ...priorClaims.map((claim) => tagged("claim", claim)),
    replyLanguage(request),
    phrases.opening,
    phrases.claims,
    phrases.states,
    phrases.quoting,
    phrases.coordinates,
    phrases.imageText,
  ]);
}

/** Asks for the boxes of the target that `objective` names. */
export function groundPrompt(
  request: Question & { pictures?: PictureLabel[]; isCrop?: boolean },
): string {
  const { objective, pictures = [], isCrop } = request;
  return compose(request, [
    tagged("target", objective),
    attachments(pictures),
    replyLanguage(request),
    phrases.ground,
    pictures.length > 1 && phrases.binding,
    phrases.coordinates,
    isCrop && phrases.crop,
    phrases.imageText,
  ]);
}

function compose(question: Question, lines: Line[]): string {
  const { objective, language = languageOf(objective), yFirst } = question;
  const inOrder = (phrase: string) =>
    yFirst ? phrase.replace(/\bx(\d?),y\1\b/g, "y$1,x$1") : phrase;
  return lines
    .flatMap((line) => (!line ? [] : typeof line === "string" ? line : inOrder(line[language])))
    .join("\n");
}

function replyLanguage({ language }: Question): Bilingual {
  return language ? phrases.inPromptLanguage : phrases.inTaskLanguage;
}

/** Text from outside stays on one line and inside its tag, so it cannot pose as structure. */
function tagged(tag: string, text: string): string {
  return `<${tag}>${oneLine(text.trim()).replaceAll(`</${tag}>`, `<\\/${tag}>`)}</${tag}>`;
}

function attachments(pictures: PictureLabel[]): Line {
  if (pictures.length < 2 && !pictures[0]?.sideBySide) return false;
  const list = (language: Language) => {
    const names = pictures.map((picture) => {
      const role = roleOf(picture)?.[language];
      return role ? `${picture.id} (${role})` : picture.id;
    });
    return `${phrases.attachments[language]} ${oneLine(names.join(", "))}.`;
  };
  return { en: list("en"), zh: list("zh") };
}

function roleOf({ overview, tileOf, sideBySide }: PictureLabel): Bilingual | undefined {
  if (tileOf) return { en: `an enlarged part of ${tileOf}`, zh: `${tileOf} 的局部放大` };
  if (overview)
    return { en: "reduced; read text from its parts", zh: "缩略全图，文字以局部图为准" };
  if (!sideBySide) return undefined;
  const ids = sideBySide.join(", ");
  return {
    en: `${ids} side by side, from left to right; after the state, name the one that a claim is about, as "media_id=<id>;", and give any coordinates on the whole picture`,
    zh: `从左到右并排的 ${ids}；在状态之后用“media_id=<id>;”注明陈述属于哪一张，坐标按整张拼图计`,
  };
}
