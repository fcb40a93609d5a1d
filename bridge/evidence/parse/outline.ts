import type { Block } from "./blocks.ts";
import { isListed, labelled, unlisted } from "./marks.ts";
import { indentOf } from "./passages.ts";
import type { Part } from "./reply.ts";
import { statementOf } from "./statement.ts";
import { pointers } from "./vocabulary.ts";

interface Heading {
  text: string;
  depth: number;
  mediaId?: string;
}

/** Of `#` headings. A label is deeper than any, and a list item deeper by its indentation. */
const labelDepth = 7;

/**
 * Gives each claim what it takes from the lines around it: their headings, their image, and the
 * text that it leans on. `prose` is every block that is neither a claim nor a heading of one.
 */
export function outline(written: Part[]): { parts: Part[]; prose: Block[] } {
  const headings = headingsIn(written);
  // What stands above a whole transcript only introduces it.
  const firstClaim = written.findIndex(({ claims }) => claims.length > 0);
  const introduction = written.slice(0, written[firstClaim]?.claims[0]?.copy ? firstClaim : 0);
  for (const part of introduction) if (!headings.get(part)?.mediaId) headings.delete(part);
  /** The headings that some claim is listed under. */
  const used = new Set<Heading>();
  let above: Heading[] = [];
  let antecedent = "";
  let lead = "";
  const parts = written.map((part, at): Part => {
    const { block } = part;
    const heading = headings.get(part);
    if (heading) above = [...above.filter(({ depth }) => depth < heading.depth), heading];
    else if (part.claims.length === 0) {
      if (labelled(block.text)) above = [];
      // A short line of prose, even the last of an answer, may head the claims below.
      const last = block.text.slice(block.text.lastIndexOf("\n") + 1);
      const isTitle =
        last.length <= 40 && !labelled(last) && !isListed(last) && !/[.。!！]$/.test(last);
      if (block.text.trim()) lead = isTitle && at >= introduction.length ? last : "";
    }
    if (part.claims.length === 0) return part;

    const depth = labelDepth + 1 + (block.kind === "line" ? indentOf(block.text) : 0);
    above = above.filter((one) => one.depth < depth);
    if (part.claims.some(({ statement, copy }) => statement && !copy)) {
      for (const one of above.slice(-10)) used.add(one);
    }
    const mediaId = above.findLast((one) => one.mediaId)?.mediaId;
    const section = above
      .slice(-10)
      .flatMap(({ text }) => text || [])
      .join(" > ");
    const next = written[at + 1];
    const isLoose = next?.claims.length === 0 && !headings.has(next) && !isListed(next.block.text);
    const sequel = isLoose && !labelled(next.block.text) ? next.block.text : "";
    const claims = part.claims.map((claim) => {
      const leans = !claim.copy && statementOf(claim).words.some(isPointer);
      const context = [lead, leans ? antecedent : "", sequel].join("\n").trim();
      if (!leans) antecedent = claim.statement;
      // The claim itself, since its statement has been parsed.
      return Object.assign(claim, {
        ...(mediaId && !claim.mediaId && { mediaId }),
        ...(section && { section }),
        ...(context && { context }),
      });
    });
    above.push({ text: claims.at(-1)!.statement.slice(0, 200), depth });
    return { block, claims };
  });
  const prose = written.flatMap((part) => {
    const heading = headings.get(part);
    const isProse = heading ? heading.text && !used.has(heading) : part.claims.length === 0;
    return isProse ? part.block : [];
  });
  return { parts, prose };
}

const isPointer = ({ key, kind }: { key: string; kind?: string }) =>
  !kind && (pointers.has(key) || /^[它该此这那他她]/.test(key));

/** The lines that look like a heading, and have claims under them. */
function headingsIn(parts: Part[]): Map<Part, Heading> {
  const headings = new Map<Part, Heading>();
  let below: { text: string; heading?: Heading } | undefined;
  for (const part of parts.toReversed()) {
    const { text, kind } = part.block;
    if (part.claims.length > 0) below = { text };
    else if (text.trim()) {
      const heading = below && kind === "line" ? headingOf(text, below.text) : undefined;
      // A label with nothing of its own under it would be replaced at once, and so be lost.
      const isEmpty = heading && below?.heading && below.heading.depth <= heading.depth;
      if (heading && !isEmpty) headings.set(part, heading);
      below = heading && !isEmpty ? { text, heading } : undefined;
    }
  }
  return headings;
}

function headingOf(line: string, below: string): Heading | undefined {
  if (line.length > 200 || labelled(line)) return undefined;
  const hashes = /^#{1,6}(?= )/.exec(line)?.[0].length;
  const isParent = isListed(line) && indentOf(below) > indentOf(line);
  const [mediaId, another] = new Set(line.match(/\bmedia_\d+\w*/g));
  const text = unlisted(line).replace(/\*\*|[:：]\*{0,2}$/g, "");
  const isId = /^(?:media_id ?= ?|image \d+ \()?media_\d+\w*[;)]?$/i.test(text);
  if (!hashes && !isParent && !isId && !/^\s*\*\*[^*]+\*\*$|[:：]\*{0,2}$/.test(line.trimEnd()))
    return undefined;
  return {
    text: isId ? "" : text.trim(),
    depth:
      hashes ?? (isParent ? labelDepth + 1 + indentOf(line) : isId ? labelDepth - 0.5 : labelDepth),
    ...(mediaId && !another && { mediaId }),
  };
}
