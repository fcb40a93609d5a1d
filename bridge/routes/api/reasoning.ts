/** How models mark their thinking when the server does not separate it from the answer. */
const marks = [
  ["<think>", "</think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
] as const;

/**
 * The text after the thinking that leads it, or nothing if the thinking never ends. Marks inside
 * the answer stay: they may be what the picture shows.
 */
export function withoutReasoning(text: string): string {
  let rest = text.trim();
  // Some chat templates put the opening mark in the prompt, so only the closing one comes back.
  const bare = /(?<![ "'`“「])<\/think>/.exec(rest);
  const before = rest.slice(0, bare?.index);
  // Inside the fence that the prompt asks for, or after the answer's label, it is transcribed text.
  const isInAnswer = /^(?:```|answer:)/i.test(before) || before.split("```").length % 2 === 0;
  if (bare && !isInAnswer && !before.includes("<think>")) {
    rest = rest.slice(bare.index + bare[0].length).trimStart();
  }
  for (;;) {
    const [, close] = marks.find(([open]) => rest.startsWith(open)) ?? [];
    if (!close) return rest;
    const end = rest.indexOf(close);
    rest = end < 0 ? "" : rest.slice(end + close.length).trimStart();
  }
}
