import { listen } from "../../routes/loopback.ts";

/**
 * A local site whose pages tests write. It answers to any *.test name. A page runs what `run`
 * sends it, which is how a test plays the user, or a page that changes by itself. /hang never
 * answers.
 */
export async function localSite() {
  const pages = new Map();
  const streams = new Set();
  const reports = [];
  const remote = `<script>
    new EventSource("/remote").onmessage = async ({ data }) =>
      fetch("/report", { method: "POST", body: JSON.stringify((await eval(JSON.parse(data))) ?? null) });
  </script>`;
  const server = await listen(({ url, bytes }, response) => {
    if (url === "/remote") {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      streams.add(response);
      return undefined;
    }
    if (url === "/report") reports.shift()?.(JSON.parse(bytes));
    if (url === "/hang") return undefined;
    const reply = pages.get(url.split("?")[0]) ?? [200, ""];
    return typeof reply === "function"
      ? reply(response.writeHead(200, { "content-type": "text/html" }))
      : reply;
  });
  const at = (name, path) => `http://${name}:${new URL(server.origin).port}${path}`;
  const add = (reply, name = "app.test") => {
    const path = `/page-${pages.size}`;
    pages.set(path, reply);
    return at(name, path);
  };
  const html = (body) => `<!doctype html><meta charset="utf-8"><title>Shop</title>${body}`;
  return {
    ...server,
    at,
    add,
    page: (body, name) => add([200, html(body)], name),
    /** A page that `run` can reach. */
    livePage(body) {
      streams.clear();
      return add([200, html(body + remote)]);
    },
    async run(script) {
      while (streams.size === 0) await new Promise((resolve) => setTimeout(resolve, 20));
      const reported = new Promise((resolve) => reports.push(resolve));
      [...streams].at(-1).write(`data: ${JSON.stringify(script)}\n\n`);
      return reported;
    },
  };
}
