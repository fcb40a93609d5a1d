import { isUtf8 } from "node:buffer";
import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, extname, isAbsolute, join, relative, sep } from "node:path";
import type { BrowserContext, Request, Route } from "playwright-core";

/** A file: page could frame any file of the user's, and could load no module. No port is opened. */
export const folderOrigin = "http://file.localhost";

const mostMegabytes = 50;

/** Serves a page's folder as the root of a site. `onRefused` hears why a request will fail. */
export async function serveFolder(
  context: BrowserContext,
  page: string,
  onRefused: (url: string, reason: string) => void,
): Promise<void> {
  async function answer(route: Route, request: Request): Promise<void> {
    const found = await fileFor(request, page).catch(() => ({
      refusal: "is not in the page's folder, which is all that is served",
    }));
    if ("refusal" in found) {
      onRefused(request.url(), found.refusal);
      return route.abort("aborted");
    }
    // A browser guesses the encoding of a file, but not of a response.
    const isPlain = /^\.html?$/i.test(extname(found.path)) && isUtf8(await readFile(found.path));
    await route.fulfill({ ...found, ...(isPlain && { contentType: "text/html; charset=utf-8" }) });
  }
  // A page with no address of its own must ask before it calls a local server, where a browser is
  // new enough to know this permission.
  await context
    .grantPermissions(["local-network-access"], { origin: folderOrigin })
    .catch(() => {});
  await context.route(`${folderOrigin}/**`, (route, request) =>
    answer(route, request).catch(() => route.abort("accessdenied").catch(() => {})),
  );
}

async function fileFor(
  request: Request,
  page: string,
): Promise<{ path: string } | { refusal: string }> {
  const folder = dirname(page);
  const named = join(folder, decodeURIComponent(new URL(request.url()).pathname));
  const path = await realpath(named);
  const [inside, file] = [relative(folder, path), await stat(path)];
  if (file.size > mostMegabytes * 2 ** 20) return { refusal: `is over ${mostMegabytes} MB` };
  if (path === page) return { path };
  if (isAbsolute(inside) || inside.split(sep).some((name) => name.startsWith("."))) {
    return { refusal: "is refused: it is hidden, or lies outside the page's folder" };
  }
  if (request.isNavigationRequest()) {
    return { refusal: "is refused: a page cannot open or frame another local file" };
  }
  return file.isFile() ? { path } : { refusal: "is not a file" };
}
