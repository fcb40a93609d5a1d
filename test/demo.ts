// The whole path with no account: an MCP client, the server, the native host, the extension in
// real Chromium, and a stand-in for the site.
import { readable } from "../bridge/cli/readable.ts";
import { exampleImage, startRig } from "./e2e/rig.ts";

const claims = (total) =>
  [
    "```",
    "answer: Error 402: the card was declined.",
    'visible_fact: the error reads "Error 402: the card was declined."',
    'image_candidate: blue "Try again" button [[624,593,709,648]]',
    `visible_fact: the total is "${total}"`,
    "runtime_measurement_required: why the card was declined",
    "```",
  ].join("\n");

/** The second look misreads the total, and the third settles it. */
function answer({ index, prompt }) {
  const verdicts = [...prompt.matchAll(/^(C\d+):(.*)$/gm)].map(
    ([, id, candidate]) => `${id}: ${candidate.includes("42.50") ? "confirmed" : "rejected"}`,
  );
  return { text: [claims("$42.50"), claims("$42.80")][index] ?? verdicts.join("\n"), ms: 600 };
}

console.log("This answer is scripted: a local stand-in plays the site, and no model is asked.\n");
const rig = await startRig({ scenario: { answer } });
try {
  const request = { inputs: [exampleImage], objective: "What does the error say?" };
  console.log(`ds_vision ${JSON.stringify(request)}`);
  const result = await rig.call(request, {
    onprogress: ({ message }) => console.log(`  … ${message}`),
  });
  if (result.error) throw new Error(JSON.stringify(result.error));
  console.log(`\n${readable(result)}`);
} finally {
  await rig.close();
}
