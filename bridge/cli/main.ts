#!/usr/bin/env node
// Hosts give a server as little as three seconds to start, so `mcp` loads nothing else.
if (process.argv.length === 3 && process.argv[2] === "mcp") {
  void import("../mcp/server.ts").then(({ serveMcp }) => serveMcp());
} else {
  void import("./program.ts").then(({ runProgram }) => runProgram());
}
