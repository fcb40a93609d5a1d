import MiniSearch from "minisearch";
import type { Entry } from "./entries.ts";

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
const tokens = new RegExp(
  String.raw`([${unspaced}]+)|(?:(?![${unspaced}])[\p{L}\p{N}\p{M}])+`,
  "gu",
);

/**
 * Words, and for scripts without spaces each pair of neighbouring characters: a dictionary would
 * cut a query and a text at different places. Single characters are indexed for one-character queries.
 */
function termsOf(text: string, use: "index" | "query"): string[] {
  const terms: string[] = [];
  for (const [word, run] of text.normalize("NFKC").toLowerCase().matchAll(tokens)) {
    const characters = run ? Array.from(run) : [word];
    for (const [at, character] of characters.entries()) {
      if (use === "index" || characters.length === 1) terms.push(character);
      if (at > 0) terms.push(characters[at - 1] + character);
    }
  }
  return terms;
}

const fields: Record<string, (entry: Entry) => (string | undefined)[]> = {
  headline: ({ answer, note }) => [answer, note],
  claims: ({ claims }) => claims.map(({ statement }) => statement),
  context: ({ question, images }) => [question, ...images.map(({ name }) => name)],
};

const indexes = new Map<string, { index: MiniSearch<Entry>; held: Map<string, Entry> }>();

function newIndex(): MiniSearch<Entry> {
  return new MiniSearch<Entry>({
    fields: Object.keys(fields),
    extractField: (entry, field) => fields[field]?.(entry).join("\n") ?? entry.id,
    tokenize: (text) => termsOf(text, "index"),
    processTerm: (term) => term,
    searchOptions: {
      tokenize: (text) => [...new Set(termsOf(text, "query"))],
      // "error" finds "errors", but 1500 does not find 15000.
      prefix: (term) => /^\p{L}{4,}$/u.test(term),
      boost: { headline: 2 },
    },
  });
}

/** Brings the index in step with the entries, touching only those that came or went. */
function indexOver(entries: Entry[], dataDir: string) {
  const { index, held } = indexes.get(dataDir) ?? {
    index: newIndex(),
    held: new Map<string, Entry>(),
  };
  const current = new Map(entries.map((entry) => [entry.id, entry]));
  for (const [id, entry] of held) if (!current.has(id)) index.remove(entry);
  for (const entry of entries) if (!held.has(entry.id)) index.add(entry);
  indexes.set(dataDir, { index, held: current });
  return { index, current };
}

/** The entries that match, the best first. */
export function search(query: string, entries: Entry[], dataDir: string): Entry[] {
  const { index, current } = indexOver(entries, dataDir);
  return index.search(query).flatMap(({ id }) => current.get(String(id)) ?? []);
}

/** The entry with only the few claims that have most to do with the query. */
export function excerpt(entry: Entry, query: string): Entry {
  const wanted = termsOf(query, "query");
  const claims = entry.claims
    .map((claim) => {
      const terms = termsOf(claim.statement, "index");
      return {
        claim,
        hits: wanted.filter((word) => terms.some((term) => term.startsWith(word))).length,
      };
    })
    .filter(({ hits }) => hits > 0)
    .sort((a, b) => b.hits - a.hits);
  return { ...entry, claims: claims.slice(0, 5).map(({ claim }) => claim) };
}
