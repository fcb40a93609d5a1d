import { once } from "node:events";
import { createServer } from "node:net";
import { onTestFinished } from "vitest";
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { builtCli } from "../../e2e/rig.ts";
import { scratchFolder } from "../../scratch.ts";

export function write(path, content, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
  return path;
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

/** An empty home and a PATH of its own, so that no test meets an agent that is really installed. */
export function account(variables = {}) {
  const root = scratchFolder();
  const [home, bin] = [join(root, "家 home"), join(root, "bin")];
  for (const folder of [home, bin]) mkdirSync(folder);
  const env = { HOME: home, PATH: bin, ...variables };
  const callLog = write(join(root, "calls"), "");
  return {
    home,
    env,
    dataDir: join(home, ".ds-vision"),
    read: (path) => readFileSync(join(home, path), "utf8"),
    write: (path, content) => write(join(home, path), content),
    /** Puts a program on PATH that logs its arguments and then runs `script`. */
    install(name, script = "") {
      const log = `require("fs").appendFileSync(${JSON.stringify(callLog)}, JSON.stringify(["${name}", ...args]) + "\\n");`;
      const text = `#!${process.execPath}\nconst args = process.argv.slice(2);\n${log}\n${script}`;
      return write(join(bin, name), text, 0o755);
    },
    calls: () =>
      readFileSync(callLog, "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    run: (...args) =>
      new Promise<Record<string, unknown>>((resolve) =>
        execFile(process.execPath, [builtCli, ...args], { env, cwd: home }, (error, stdout) =>
          resolve({ exitCode: error?.code ?? 0, ...JSON.parse(stdout) }),
        ),
      ),
  };
}

/** Holds the profile as a running Chromium does, until the test ends or the server is closed. */
export async function holdProfile(dataDir) {
  const socket = join(scratchFolder(), "socket");
  const server = createServer((visitor) => visitor.destroy());
  await once(server.listen(socket), "listening");
  onTestFinished(() => void server.close());
  mkdirSync(join(dataDir, "browser-profile"), { recursive: true });
  symlinkSync(socket, join(dataDir, "browser-profile/SingletonSocket"));
  return server;
}
