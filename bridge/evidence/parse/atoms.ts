import { isUncertain, plainClaim, type Claim } from "../claim.ts";
import { frameId, readLedger, type Atom, type Stamp } from "./ledger.ts";
import type { Reading } from "./reply.ts";

/** A ledger as claims, one an atom, so that frames are voted on like any image. */
export function readAtoms(text: string, frames: Stamp[]): Reading {
  const claims = readLedger(text, frames).flatMap((listed, at) => {
    // An empty TEXT is how a model says that it saw no text.
    const atoms = listed.filter(({ value }) => value !== "");
    return atoms.map((atom) => {
      const alike = atoms.filter(({ kind }) => kind === atom.kind);
      const isOnly = alike.every(({ value }) => value === atom.value);
      return { ...claimOfAtom(atom, isOnly), mediaId: frameId(frames[at]!) };
    });
  });
  return { claims, remarks: [] };
}

/** If each look gives a frame one text, two readings are of that text. Otherwise they may be of two. */
export function claimOfAtom(atom: Atom, isOnly = false): Claim {
  const { kind, value } = atom;
  const claim = plainClaim(`${kind}=${value}`, isIllegible(atom) ? "unknown" : "visible_fact");
  if (kind !== "TEXT")
    return {
      ...claim,
      context: kind,
      meaning: kind === "COLOR" && !/["“]/.test(value) ? value.toLowerCase() : value,
    };
  // The value is its own context, so that no rule can even out a mark inside it.
  return {
    ...claim,
    context: /["“”]/.test(value) ? value : undefined,
    meaning: `the text ${isOnly ? "is" : "reads"} “${value}”`,
  };
}

const isIllegible = ({ kind, value }: Atom) =>
  isUncertain(value) ||
  /^(?:illegible|unreadable|看不清|无法(?:识别|辨认))$|(?:^|[ (（])不确定[)）]?$/i.test(value) ||
  (kind !== "TEXT" && /^(?:unknown|未知)$/i.test(value));
