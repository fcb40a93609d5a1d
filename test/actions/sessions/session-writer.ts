// Usage: session-writer.ts <data folder> <session to copy> <copies>
// Writes that many copies, and with 0 rewrites one large copy until it is killed.
import { newId } from "../../../bridge/store/collection.ts";
import { sessions } from "../../../bridge/store/sessions.ts";

const [dataDir, original, copies] = process.argv.slice(2);
const session = await sessions.get(dataDir, original);
const write = (session_id) => sessions.put(dataDir, session_id, { ...session, session_id });

for (let index = 0; index < Number(copies); index++) await write(newId("session"));
if (copies === "0") {
  session.conversation.chat.last_answer = "long ".repeat(1e6);
  for (;;) {
    await write("session_00000000000000aa");
    console.log("written");
  }
}
