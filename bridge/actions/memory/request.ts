import * as z from "zod";

export const memoryRequest = z.object({
  operation: z
    .enum(["get", "put", "search", "diff", "forget"])
    .default("get")
    .describe("get and put take one image, and diff two."),
  inputs: z
    .array(z.string().min(1))
    .max(50)
    .default([])
    .describe(
      "Image paths, data URLs or SHA-256 hashes. For search, the images to keep to. forget also takes a run_id or session_id, for one question with its follow-ups, or a note's id.",
    ),
  options: z
    .object({
      note: z.string().trim().min(1).max(4000).optional().describe("put: the text to keep."),
      query: z
        .string()
        .trim()
        .min(1)
        .max(500)
        .optional()
        .describe("search: words in any language."),
      limit: z.int().min(1).max(200).default(10).describe("get, search: the most records to give."),
    })
    .prefault({})
    .describe("Fields particular to the operation."),
});
export type MemoryRequest = z.output<typeof memoryRequest>;
