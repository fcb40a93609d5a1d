import { contains, unionOf } from "./box.ts";
import type { PixelBox } from "./raster.ts";

/** Marks that lie closer to each other than to anything else: a word, a line, an icon's strokes. */
export interface Cluster {
  box: PixelBox;
  /** The widest gap that holds it together; 0 for a single mark. */
  spacing: number;
  /** The gap to the nearest mark outside it. */
  clearance: number;
}

/** Every grouping of `marks`, from each one alone to all together (single linkage). */
export function findClusters(marks: PixelBox[]): Cluster[] {
  const clusters = marks.map((box) => ({ box, spacing: 0, clearance: Infinity }));
  const joinedTo = new Map<Cluster, Cluster>();
  function ownerOf(cluster: Cluster): Cluster {
    const owner = joinedTo.get(cluster);
    return owner ? joinedTo.set(cluster, ownerOf(owner)).get(cluster)! : cluster;
  }
  for (const { from, to, gap } of spanningTree(marks).sort((a, b) => a.gap - b.gap)) {
    if (gap === Infinity) break;
    const [a, b] = [ownerOf(clusters[from]!), ownerOf(clusters[to]!)];
    a.clearance = b.clearance = gap;
    const joined = { box: unionOf(a.box, b.box), spacing: gap, clearance: Infinity };
    clusters.push(joined);
    joinedTo.set(a, joined).set(b, joined);
  }
  return clusters.filter(({ spacing, clearance }) => clearance > spacing);
}

function gapBetween(a: PixelBox, b: PixelBox): number {
  const across = Math.max(a[0] - b[2], b[0] - a[2]);
  const down = Math.max(a[1] - b[3], b[1] - a[3]);
  // A label stays a thing of its own inside its button.
  if (across < 0 && down < 0 && (contains(a, b) || contains(b, a))) return Infinity;
  // Lines of text lie about as close as words do, and must part first.
  return Math.max(0.5, across, 1.5 * down);
}

/** Prim's algorithm. */
function spanningTree(marks: PixelBox[]) {
  const waiting = marks.map((_, to) => ({ from: 0, to, gap: Infinity }));
  const tree = [];
  for (let added = waiting.pop(); added && waiting.length > 0;) {
    let best = 0;
    for (let index = 0; index < waiting.length; index++) {
      const link = waiting[index]!;
      const gap = gapBetween(marks[added.to]!, marks[link.to]!);
      if (gap < link.gap) {
        link.from = added.to;
        link.gap = gap;
      }
      if (link.gap < waiting[best]!.gap) best = index;
    }
    added = waiting.splice(best, 1)[0]!;
    tree.push(added);
  }
  return tree;
}
