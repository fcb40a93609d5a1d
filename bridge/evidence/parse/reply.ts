import type { EvidenceState } from "../../../shared/evidence.ts";
import { isPlaced, isUncertain, plainClaim, type Claim } from "../claim.ts";
import { answerIn } from "./answer.ts";
import type { Block } from "./blocks.ts";
import { withoutModelMarks } from "./coordinate-lists.ts";
import { copied, copyPrefix, withCopies, type Copying } from "./copies.ts";
import { claimOf } from "./fields.ts";
import { boxesInJson } from "./json-boxes.ts";
import { isListed, isVerdict, labelled, marked, unlisted, type Marked } from "./marks.ts";
import { outline } from "./outline.ts";
import { passagesOf } from "./passages.ts";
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
  const blocks = passagesOf(
    boxesInJson(plain) ? `\`\`\`\n${plain}\n\`\`\`` : plain,
    Boolean(form.copying),
  );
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
  return { ...answerIn(prose, late, claims, form), claims };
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
  const isCopy = ({ kind, text }: Block) => kind === "line" && copyPrefix.test(text);
  const [firstCopy, lastCopy] = [blocks.findIndex(isCopy), blocks.findLastIndex(isCopy)];
  function claimsIn(block: Block, at: number): Claim[] {
    // A line amid the transcript is part of it, with its prefix or without.
    const isAmid =
      at > firstCopy &&
      at < lastCopy &&
      !/media_\d/.test(block.text) &&
      marked(block.text).length === 0;
    if (copying && (isCopy(block) || isAmid)) {
      const text = block.text.replace(copyPrefix, "").trimEnd();
      return [text ? copied([text], copying) : plainClaim("")];
    }
    const found = markedIn(block);
    if (
      copying === "rows" &&
      block.kind === "table" &&
      (found ?? []).every(({ state }) => state === "unknown")
    ) {
      const header = block.header.map((cell) => cell.replace(/^\*\*(.+)\*\*$/, "$1"));
      // In a row with too few or too many cells, it is not known which column a cell is in.
      return [header, ...block.rows.map(({ cells }) => cells)].map((cells) => ({
        ...copied(cells, copying),
        ...(cells.length !== header.length && { state: "unknown" as const }),
      }));
    }
    return (found ?? []).map(({ text, state }) => {
      const isUndecided = isUncertain(text) || /(?:=>|→) ?\W{0,2}unknown\W{0,3}$/i.test(text);
      return claimOf(text, isUndecided ? "unknown" : state, yFirst);
    });
  }
  return blocks.map((block, at) => ({ block, claims: claimsIn(block, at) }));
}
