import type { EvidenceState } from "../../../shared/evidence.ts";
import { isPlaced, isUncertain, plainClaim, type Claim } from "../claim.ts";
import type { Block } from "./blocks.ts";
import { withoutModelMarks } from "./coordinate-lists.ts";
import { copied, withCopies, type Copying } from "./copies.ts";
import { claimOf } from "./fields.ts";
import { boxesInJson } from "./json-boxes.ts";
import { isListed, isVerdict, labelled, marked, unlisted, type Marked } from "./marks.ts";
import { outline } from "./outline.ts";
import { introducesText, passagesOf } from "./passages.ts";
import { parseStatement } from "./statement.ts";
import { markedRows } from "./tables.ts";

/** All that one look says. */
export interface Reading<Said extends Claim = Claim> {
  /** Whole: its first line, and all that follows which is no claim. */
  answer?: Said;
  /** A value answers exactly, a summary in any words, and prose came with no label. */
  answerKind?: "value" | "summary" | "prose";
  claims: Said[];
  /** What stands before the answer or beside it. */
  remarks: string[];
  /** It takes something back, or says that it guessed. Then it is no witness. */
  isHedged?: boolean;
}

export interface Form {
  /** The model writes y before x. */
  yFirst?: boolean;
  copying?: Copying;
  /** Coordinates were asked for, so those in the answer are a place and no value. */
  isPlacing?: boolean;
}

/** A block of a reply, and the claims that it makes. */
export interface Part {
  block: Block;
  claims: Claim[];
}

/** Any text gives a reading, and every line of it is somewhere in that reading. */
export function readReply(text: string, form: Form = {}): Reading {
  const plain = withoutModelMarks(text).replace(/\r\n?/g, "\n");
  const blocks = passagesOf(boxesInJson(plain) ? `\`\`\`\n${plain}\n\`\`\`` : plain);
  const { parts, prose } = outline(partsOf(blocks, form));
  const all = parts.flatMap(({ claims }) => claims).filter((one) => one.statement || isPlaced(one));
  const claims = form.copying ? withCopies(all, form.copying) : all;

  // With no form at all, a fence is the transcript, whatever its lines look like.
  const bare = blocks.filter((block) => block.text.trim() !== "");
  const [fence] = claims.length === 0 && form.copying === "lines" ? fencesIn(text, bare) : [];
  if (fence) {
    const lines = fence.inside.split("\n").filter((line) => line.trim() !== "");
    const remarks = bare.includes(fence) ? bare.filter((block) => block !== fence) : [];
    const copies = lines.map((line) => copied([line.trimEnd()], "lines"));
    return { claims: copies, remarks: remarks.map((block) => block.text) };
  }

  const firstClaim = parts.findIndex((part) => part.claims.length > 0);
  const late = new Set(firstClaim < 0 ? [] : parts.slice(firstClaim).map(({ block }) => block));
  return { ...answerIn(prose, late, form), claims };
}

function fencesIn(text: string, blocks: Block[]) {
  const [, inside] = /^```\w*\n([^]*\n[^]*)\n```$/.exec(text.trim()) ?? [];
  const fences = blocks.filter((block) => block.kind === "fence");
  return inside ? [{ kind: "fence" as const, text, inside }] : fences.length === 1 ? fences : [];
}

function partsOf(blocks: Block[], { yFirst, copying }: Form): Part[] {
  /** A mark on a line of its own holds for the list under it. */
  let listState: EvidenceState | undefined;
  function markedIn(block: Block): Marked[] | undefined {
    if (block.kind === "table") return markedRows(block);
    if (block.kind === "fence") return boxesInJson(block.inside);
    const { text } = block;
    if (!text.trim() || labelled(text)) return undefined;
    const found = boxesInJson(text) ?? marked(text);
    if (found.length > 0) listState = found[0]!.text ? undefined : found[0]!.state;
    else if (!isListed(text)) listState = undefined;
    if (found.length > 0) return found;
    const state = listState ?? (isVerdict(text) ? "image_candidate" : undefined);
    return state && [{ text: unlisted(text), state }];
  }
  function claimsIn(block: Block): Claim[] {
    if (copying && block.kind === "line" && block.text.startsWith("text:")) {
      const text = block.text.replace(/^text: ?/, "").trimEnd();
      return [text ? copied([text], copying) : plainClaim("")];
    }
    const found = markedIn(block);
    if (!found && copying === "rows" && block.kind === "table") {
      return [block.header, ...block.rows.map(({ cells }) => cells)].map((cells) =>
        copied(cells, copying),
      );
    }
    return (found ?? []).map(({ text, state }) => {
      const isUndecided = isUncertain(text) || /(?:=>|→) ?\W{0,2}unknown\W{0,3}$/i.test(text);
      return claimOf(text, isUndecided ? "unknown" : state, yFirst);
    });
  }
  return blocks.map((block) => ({ block, claims: claimsIn(block) }));
}

/** `late` are the blocks from the first claim on. */
function answerIn(prose: Block[], late: Set<Block>, form: Form) {
  const labels = prose.flatMap((block, at) => {
    const label = block.kind === "line" && labelled(block.text);
    return label ? [{ ...label, at, isQuoted: introducesText(prose[at - 1]?.text ?? "") }] : [];
  });
  const values = labels.filter(({ kind }) => kind === "value");
  const label = values.find(({ isQuoted }) => !isQuoted) ?? values[0] ?? labels[0];
  const spare = new Set(labels.filter((one) => one.kind !== label?.kind).map(({ at }) => at));
  const repeats = new Set(values.filter(({ text }) => text === label?.text).map(({ at }) => at));
  const start = label?.at ?? -1;
  const remarks = prose.filter((block, at) => block.text.trim() && (at < start || spare.has(at)));
  const rest = prose.filter((_, at) => at > start && !spare.has(at) && !repeats.has(at));

  const [only, another] = rest.filter((block) => block.text.trim() !== "");
  const isFenced = !label?.text && only?.kind === "fence" && !another;
  const lines = isFenced ? [only.inside] : [label?.text ?? "", ...rest.map(({ text }) => text)];
  const text = lines
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd();

  const isHedged =
    repeats.size < values.length ||
    prose.some(
      (block, at) =>
        (at < start || late.has(block)) &&
        block.kind === "line" &&
        !isListed(block.text) &&
        !labelled(block.text) &&
        parseStatement(block.text).isHedged,
    );
  const state = isUncertain(text) || /^unknown\W?$/i.test(text) ? "unknown" : "visible_fact";
  const placed =
    form.isPlacing && label && !text.includes("\n") && claimOf(text, state, form.yFirst);
  const answer = placed && (isPlaced(placed) || placed.fault) ? placed : plainClaim(text, state);
  return {
    ...(text && { answer, answerKind: label?.kind ?? ("prose" as const) }),
    remarks: remarks.map((block) => block.text),
    isHedged,
  };
}
