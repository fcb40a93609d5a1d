#!/usr/bin/env node
// Hosts give a server as little as three seconds to start, so `mcp` loads nothing else.
if (process.argv.length === 3 && process.argv[2] === "mcp") {
  await (await import("../mcp/server.ts")).serveMcp();
} else {
  await (await import("./program.ts")).runProgram();
}
