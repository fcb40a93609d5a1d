import { setImmediate } from "node:timers/promises";
import PQueue from "p-queue";
import type { Measured } from "../evidence/checks/changes.ts";
import { deniedIn, labelIn, textsIn } from "../evidence/checks/wording.ts";
import { roundBox } from "../evidence/coordinates.ts";
import { statementOf } from "../evidence/parse/statement.ts";
import { file } from "../evidence/vote/ballot.ts";
import type { Raster } from "../image/pixels/raster.ts";
import {
  pixelSteps,
  runSteps,
  textSteps,
  unchecked,
  type Checks,
  type Material,
} from "./checks.ts";
import type { Scene, Seen } from "./placement.ts";
import type { Reader } from "./reader.ts";

/** All that an answer is read against. */
export interface Setting extends Scene {
  pixelsOf: (mediaId: string) => Promise<Raster>;
  reader: Reader;
  /** The ids of the images that are one flat colour. */
  blank?: string[];
  /** In a comparison, what an image was measured against. With no id, the last image. */
  comparisonOf?: (mediaId?: string) => { other: string; measured: Measured } | undefined;
}

export type Checker = ReturnType<typeof checkerOf>;

function needsText(claim: Seen): boolean {
  if (claim.copy) return false;
  const statement = statementOf(claim);
  const isLabelled = claim.at.boxes.length + claim.at.points.length === 1 && labelIn(statement);
  return textsIn(claim).length > 0 || Boolean(isLabelled || deniedIn(statement));
}

/** Runs the checks, each once for a claim. It never fails: what cannot be read checks nothing. */
export function checkerOf({ pixelsOf, reader, blank = [], comparisonOf, media }: Setting) {
  const found = new Map<Seen, Checks>();
  const withText = new Set<Seen>();
  const unread = new Set<string>();
  /** Two images at a time, as they are decoded on other threads. */
  const queue = new PQueue({ concurrency: 2 });
  const claimed: Seen["at"]["boxes"] = [];

  function materialFor(mediaId: string | undefined): Material {
    const comparison = comparisonOf?.(mediaId);
    const boxes = claimed.map((box) => roundBox(box));
    return {
      isBlank: mediaId ? blank.includes(mediaId) : blank.length === media.length,
      comparison: comparison && { ...comparison, claimed: boxes },
    };
  }
  function byImage(
    claims: Seen[],
    work: (claims: Seen[], material: Material, id?: string) => Promise<void>,
  ) {
    const groups = new Map<string | undefined, Seen[]>();
    for (const claim of claims) file(groups, claim.mediaId, claim);
    return queue.addAll(
      [...groups].map(([id, group]) => async () => {
        const isNeeded = id && group.some(({ at }) => at.boxes.length + at.points.length > 0);
        const raster = isNeeded ? await pixelsOf(id).catch(() => undefined) : undefined;
        await work(group, { ...materialFor(id), raster }, id);
      }),
    );
  }
  const imagesOf = (claims: Seen[]) => [
    ...new Set(
      claims.flatMap(({ mediaId }) =>
        mediaId ? [mediaId, comparisonOf?.(mediaId)?.other ?? mediaId] : [],
      ),
    ),
  ];

  async function checkPixels(claims: Seen[]): Promise<void> {
    const fresh = claims.filter((claim) => !found.has(claim));
    for (const claim of fresh) {
      found.set(claim, unchecked(claim));
      if (comparisonOf) claimed.push(...claim.at.boxes);
    }
    reader.want(imagesOf(fresh.filter(needsText)));
    await byImage(fresh, async (group, material) => {
      for (const claim of group) {
        // The next round is on its way out meanwhile, and must not wait for this.
        if (material.raster) await setImmediate();
        found.set(claim, runSteps(pixelSteps, claim, material, unchecked(claim)));
      }
    });
  }

  return {
    /** Does what needs no waiting for text. */
    begin: (claims: Seen[]): void => void checkPixels(claims).catch(() => undefined),
    async check(claims: Seen[]): Promise<void> {
      await checkPixels(claims);
      await queue.onIdle();
      const fresh = claims.filter(
        (claim) => claim.mediaId && !withText.has(claim) && needsText(claim),
      );
      const readings = await reader.readingsOf(imagesOf(fresh), false);
      for (const { mediaId } of fresh) if (!readings.has(mediaId!)) unread.add(mediaId!);
      const legible = fresh.filter(({ mediaId }) => readings.get(mediaId!)?.lines.length);
      for (const claim of fresh) {
        withText.add(claim);
        if (textsIn(claim).length > 0) found.get(claim)!.text = { verdict: "inconclusive" };
      }
      await byImage(legible, async (group, { comparison, ...material }, id) => {
        const earlier = readings.get(comparisonOf?.(id)?.other ?? "");
        const all = {
          ...material,
          reading: readings.get(id!),
          comparison: comparison && { ...comparison, earlier },
        };
        for (const claim of group)
          found.set(claim, runSteps(textSteps, claim, all, found.get(claim)!));
      });
    },
    checksOf: (claim: Seen): Checks => found.get(claim) ?? unchecked(claim),
    /** Adds what was found by other means. */
    note: (claim: Seen, more: Partial<Checks>) =>
      found.set(claim, { ...(found.get(claim) ?? unchecked(claim)), ...more }),
    /** The images whose text was wanted, and was not read in time. */
    unread,
  };
}
