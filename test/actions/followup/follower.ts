// Usage: follower.ts <data folder> <session> <question>
// Asks one follow-up, and prints the id of its round.
Object.assign(globalThis, { BUILD_ID: "test", VERSION: "test" });
const { call } = await import("../../../bridge/engine/engine.ts");

const [dataDir, session_id, question] = process.argv.slice(2);
const result = await call(
  { action: "followup", session_id, question, detail: "full" },
  { cwd: dataDir, dataDir, signal: new AbortController().signal },
);
console.log(result.error ? JSON.stringify(result.error) : result.rounds[0].round_id);
