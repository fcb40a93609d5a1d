import { defineAction } from "../definition.ts";
import { imageRequest } from "./request.ts";

export default defineAction({
  name: "ds_vision_image",
  description:
    "Generate an image from a prompt, or edit local images, with the user's own image provider. Returns the path of a new file; the inputs are never changed. To learn what it shows, pass that path to ds_vision.",
  input: imageRequest,
  example: { operation: "generate", prompt: "A flat icon of a lighthouse", size: "1024x1024" },
  handle: async (request, context) => (await import("./make-image.ts")).planImage(request, context),
  concise: ({ operation: _operation, attempts: _attempts, ...shown }) => shown,
});
