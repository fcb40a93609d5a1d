import type { Script } from "../script.ts";
import type { Message, Patch } from "../wire.ts";

export interface Token {
  type: "THINK" | "RESPONSE";
  content: string;
}

const groundingTag = /(<｜｜\/?[a-z]+｜｜>)/;

function split(text: string) {
  return text
    .split(groundingTag)
    .flatMap((part) => (groundingTag.test(part) ? [part] : (part.match(/.{1,4}/gsu) ?? [])));
}

export function tokenize({ thinking = "", text = "", snapshotOnly }: Script): Token[] {
  const tokens = (type: Token["type"], whole: string) =>
    (snapshotOnly && whole ? [whole] : split(whole)).map((content) => ({ type, content }));
  return [...tokens("THINK", thinking), ...tokens("RESPONSE", text)];
}

export const set = (path: string, v: unknown) => ({ p: `response/${path}`, o: "SET", v });

export function batch(fields: object) {
  return { p: "response", o: "BATCH", v: Object.entries(fields).map(([p, v]) => ({ p, v })) };
}

export function newFragment(message: Message, fields: object) {
  const fragment = { id: message.fragments.length + 2, ...fields };
  return { p: "response/fragments", o: "APPEND", v: [fragment] };
}

/** The patches that add a token. The first of its kind travels inside its new fragment. */
export function tokenPatches(message: Message, token: Token, seconds: number): Required<Patch>[] {
  const last = message.fragments.at(-1);
  if (last?.type === token.type) {
    return [{ p: "response/fragments/-1/content", o: "APPEND", v: token.content }];
  }
  const timer = token.type === "THINK" && { elapsed_secs: null };
  const opening = newFragment(message, { ...token, ...timer, references: [], stage_id: 1 });
  return last?.type === "THINK" ? [set("fragments/-1/elapsed_secs", seconds), opening] : [opening];
}

/** A reader that takes any text it finds shows "NOT THE ANSWER" in its result. */
export function unknownPatches(message: Message): Required<Patch>[] {
  return [
    set("mood", { content: "NOT THE ANSWER" }),
    newFragment(message, { type: "SCRATCHPAD", content: "NOT THE" }),
    { p: "response/fragments/-1/content", o: "APPEND", v: " ANSWER" },
    set("fragments/-1/status", "FINISHED"),
  ];
}
