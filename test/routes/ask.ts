import { chooseRoute } from "../../bridge/routes/choose.ts";
import { readConfig } from "../../bridge/store/config.ts";
import { toFailure } from "../../shared/errors.ts";
import { configured, serve } from "./configured.ts";

const image = { mime: "image/png", bytes: Buffer.from("picture") };

export async function routeOver(routes, { purpose = "understand", ...settings } = {}) {
  const { dataDir } = configured({ routes, ...settings });
  const route = chooseRoute(purpose, { dataDir, config: await readConfig(dataDir) });
  const heard = { attempts: [], sends: 0 };
  const listeners = { onSend: () => heard.sends++, onAttempt: (a) => heard.attempts.push(a) };
  const ask = (question = {}, signal = new AbortController().signal) =>
    route
      .ask({ prompt: "What is it?", images: [image], ...listeners, ...question }, signal)
      .catch(toFailure);
  return { route, ask, heard, dataDir };
}

export async function askOnce(reply, fields) {
  const server = await serve(reply, fields);
  const { ask, heard } = await routeOver({ understand: [server.entry] });
  return { reply: await ask(), server, ...heard };
}
