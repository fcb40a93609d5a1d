import type { Warning } from "../../shared/warning.ts";
import { evidenceStates, type Claim } from "./claim.ts";
import { takeCoordinates } from "./primitives.ts";

export interface Reading {
  headline?: string;
  claims: Claim[];
  warnings: Warning[];
}

export function readAnswer(text: string): Reading {
  const claims = text.split("\n").flatMap((line): Claim[] => {
    const [, mark, body = ""] = /^[-*\s]*(\w+)\**[:：](.*)/.exec(line) ?? [];
    const state = evidenceStates.find((name) => name === mark);
    if (!state) return [];
    const { rest, boxes, points } = takeCoordinates(body);
    const mediaId = /media_id=([\w-]+)/.exec(rest)?.[1];
    const statement = rest.replace(/media_id=[\w-]+;?/, "").trim();
    return [{ statement, state, boxes, points, ...(mediaId && { mediaId }) }];
  });
  const headline = (/\\boxed\{([^}]*)\}/.exec(text) ??
    /^answer[:：](.*)/im.exec(text))?.[1]?.trim();
  return { headline, claims, warnings: [] };
}
