import { conciseVideo } from "./concise.ts";
import { videoRequest } from "./request.ts";
import { defineAction } from "../definition.ts";

export default defineAction({
  name: "video",
  description:
    "Read a video file (input) as time-stamped frames; plans unless execute is true. A plan costs no send: it lists the events (when and where the picture changed, measured on every frame), the frames chosen, and the sends that execution takes. A claim holds for its own frame's PTS, and says nothing of what lies between frames.",
  input: videoRequest,
  example: { input: "recording.mp4", objective: "Which dialogs are shown?", execute: true },
  async handle(request, context) {
    const { inspectVideo } = await import("./video.ts");
    return inspectVideo(request, context);
  },
  concise: conciseVideo,
});
