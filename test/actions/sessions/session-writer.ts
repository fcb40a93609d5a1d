// Usage: session-writer.ts <data folder> <session to copy> <prefix> <copies>
// Writes that many copies, and with 0 rewrites one large copy until it is killed.
import { sessions } from "../../../bridge/store/sessions.ts";

const [dataDir, original, prefix, copies] = process.argv.slice(2);
const session = await sessions.get(dataDir, original);
const write = (session_id) => sessions.put(dataDir, session_id, { ...session, session_id });

for (let index = 0; index < Number(copies); index++) await write(`${prefix}_${index}`);
if (copies === "0") {
  session.conversation.chat.last_answer = "long ".repeat(1e6);
  for (;;) {
    await write(prefix);
    console.log("written");
  }
}
