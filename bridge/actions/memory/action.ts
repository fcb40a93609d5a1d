import { memoryRequest } from "./request.ts";
import { defineAction } from "../definition.ts";

export default defineAction({
  name: "memory",
  description:
    "Recall, search, note or forget what is known of an image. It uses no model. get lists an image's earlier answers and notes, put adds a note, search ranks all of them by a query, diff sets the claims about two images side by side, and forget deletes all that is stored about an image or a question, and lists in left what it could not. An image is named by its path or its SHA-256.",
  input: memoryRequest,
  example: { operation: "search", options: { query: "checkout error" } },
  handle: async (request, context) => (await import("./operations.ts")).operate(request, context),
});
