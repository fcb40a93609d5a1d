import * as z from "zod/mini";

const seeHelp = 'Call { "action": "help", "operation": "<action>" } for the fields and an example.';
const inWindow = "in the DS-VISION browser window";
const calibrate = "run `ds-vision --calibrate` and click";

/** Every error code, named for its cause, with the step that a person or an agent takes next. */
export const errorGroups = {
  "The request": {
    INVALID_REQUEST: `Correct the field that the message names. ${seeHelp}`,
    INVALID_CONFIG: "Correct the named key in config.json in the data folder, or remove it.",
    JOB_NOT_FOUND:
      "Make the original call again. A running job ends with the process that began it.",
    JOB_CANCELLED: "Make the call again if the answer is still needed.",
    ANALYZE_SESSION_REQUIRES_FOLLOWUP: 'Use action "followup" with session_id to continue a chat.',
    COMPARE_REQUIRES_AT_LEAST_TWO_MEDIA: 'Pass two or more images in inputs, or use "analyze".',
    FOLLOWUP_REQUIRES_SESSION_ID: "Pass the session_id of an earlier result.",
    FOLLOWUP_REQUIRES_QUESTION: "Pass the follow-up in question.",
    FOLLOWUP_SESSION_NOT_AVAILABLE: 'Pick an active one from action "sessions", or analyze again.',
    SESSIONS_OPERATION_UNSUPPORTED: "Use list, describe, close or purge as the operation.",
    MAP_OPERATION_UNSUPPORTED:
      "Use normalized_to_source, normalized_to_measurable_anchor or anchor_to_geometry_candidates.",
    GEOMETRY_MANIFEST_ID_MISMATCH: "Pass the geometry manifest that the anchor's chain names.",
    GEOMETRY_TARGET_SPACE_MISMATCH: "Use the space that the anchor's chain names as target_space.",
    GEOMETRY_CANDIDATES_REQUIRE_MEASURABLE_ANCHOR:
      "Pass the whole result of normalized_to_measurable_anchor as anchor.",
  },
  "Inputs and outputs": {
    INPUT_NOT_FOUND: "Pass the path of an existing image file; an absolute path is safest.",
    INPUT_NOT_AN_IMAGE: "Save or capture the picture again as PNG or JPEG and pass that file.",
    INPUT_TOO_LARGE: "Crop or scale the image to under 100 MB and 150 megapixels.",
    INPUT_TOO_SLOW: "Export the picture or page as PNG and pass that file.",
    INPUT_ENCRYPTED:
      "Open the PDF with its password, save or print a copy without one, and pass that.",
    REMOTE_URL_INPUT_UNSUPPORTED: "Download the file yourself and pass its local path.",
    INVALID_DATA_URL_INPUT: "Pass data:image/<type>;base64,<bytes> whole, or pass a file's path.",
    UNSUPPORTED_INLINE_IMAGE_MIME: "Inline a PNG, JPEG, WebP, GIF or BMP, or pass a file's path.",
    INLINE_IMAGE_TOO_LARGE:
      "Write the image to a file and pass its path; inline ones end at 20 MiB.",
    PROMPT_TOO_LONG: "Shorten the objective or the claims, or start a new analysis.",
    OUTPUT_NOT_WRITTEN: "Name a writable path in out, or leave it out to write to the data folder.",
  },
  "The link to the browser": {
    BROWSER_NOT_RUNNING: "Run `ds-vision browser --detach` and sign in to DeepSeek in that window.",
    BROWSER_NOT_FOUND:
      "Install Chrome, Edge, Brave or Chromium (not as a snap or flatpak), or set DS_VISION_BROWSER to its path.",
    EXTENSION_OUTDATED:
      "Run `ds-vision browser --detach`, which replaces the window of the other build, and restart your agent.",
    BROWSER_DISCONNECTED:
      "Ask again. If the DS-VISION window was closed, first run `ds-vision browser --detach`.",
    QUEUE_FULL: "Wait for the running jobs to finish, then ask again.",
    TOO_MANY_SENDS: "Ask for less in one call: fewer images or frames, or rounds: 1.",
    DAILY_BUDGET_REACHED:
      "Wait until retry_at, or have the user raise pace.per_day in config.json.",
  },
  "The page": {
    LOGIN_OR_COMPOSER_NOT_VERIFIED: `Sign in to DeepSeek ${inWindow}, then ask again.`,
    HUMAN_CHECK_REQUIRED: `Have the user complete the human check ${inWindow} (if none shows, reload the page there), then ask again.`,
    COMPOSER_NOT_FOUND: `Close any dialog ${inWindow}. If the page has changed, ${calibrate} the message box and Send.`,
    DRAFT_IN_THE_WAY: `Someone kept using each tab that the job opened ${inWindow}. Leave the new tab alone, then ask again.`,
    NEW_CONVERSATION_CONTROL_NOT_FOUND: `The page may have changed: ${calibrate} New chat.`,
    NEW_CONVERSATION_NOT_VERIFIED: `Check that New chat opens an empty chat ${inWindow}; if it does, ${calibrate} it.`,
    VISION_MODE_NOT_VERIFIED_ENABLED: `Check that Vision mode can be selected ${inWindow}; if it can, ${calibrate} it.`,
    DEEP_THINK_CONTROL_NOT_FOUND: `The page may have changed: ${calibrate} DeepThink.`,
    DEEP_THINK_NOT_VERIFIED_ENABLED: `Check that DeepThink can be switched on ${inWindow}; if it can, ${calibrate} it.`,
    SEARCH_NOT_VERIFIED_DISABLED: `Switch Search off ${inWindow}, then ask again.`,
    UPLOAD_CONTROL_NOT_FOUND: `Check that the page offers attachments ${inWindow}; if it does, ${calibrate} the attach button.`,
    UPLOAD_PREVIEW_NOT_VERIFIED: `Ask again with fewer images, and keep the work tab in front ${inWindow}.`,
    UPLOAD_FAILED:
      "If the site refused the image, use another one. Otherwise wait a few minutes and ask again.",
    CALIBRATION_CANCELLED: "Run `ds-vision --calibrate` to start again. Nothing was changed.",
  },
  "The site": {
    ANSWER_REFUSED:
      "The site will not answer this. Do not repeat it; change the image or question.",
    ANSWER_INCOMPLETE: `Ask a narrower question, or have the user click Continue ${inWindow} and read it there.`,
    RESPONSE_FINAL_TEXT_TIMEOUT: `The message may have been sent. Check the network and the chat ${inWindow} before asking again.`,
    SITE_BUSY: "The site is busy. Wait a few minutes, then ask again.",
    RATE_LIMITED: "Wait several minutes. If it recurs, lower pace.per_minute in config.json.",
    QUOTA_EXHAUSTED:
      "Wait until retry_at. If the quota is back sooner, the user can press Resume in the popup or run `ds-vision resume`.",
    ACCOUNT_MUTED:
      "Stop asking and tell the user: DeepSeek has muted the account until retry_at, and sending now can lengthen that.",
  },
  "Sessions and video": {
    SESSION_MISMATCH: "The chat was edited, continued or deleted. Analyze the images again.",
    SESSION_CONTEXT_NOT_VERIFIED: `Bring the work tab to the front ${inWindow} and retry, or analyze the images again.`,
    VIDEO_REQUIRES_DURATION_OR_FRAME_MANIFEST:
      "Pass a video as input, duration_ms or frame_manifest.",
    VIDEO_EXECUTION_REQUIRES_FRAME_SOURCE_PATHS: "Give each frame the path of its image in source.",
    VIDEO_EVIDENCE_BOUNDARY_REJECTED: "Ask again for that segment, with fewer frames in a batch.",
    INPUT_NOT_A_VIDEO:
      "Pass an undamaged MP4, WebM, MOV, MKV or GIF file that has a picture track.",
    FFMPEG_NOT_FOUND:
      "Install ffmpeg (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg), or pass a frame_manifest.",
  },
  "API routes": {
    ROUTE_KEY_MISSING:
      "Set the route's api_key_env variable, or name an api_key_file in config.json.",
    ROUTE_KEY_REJECTED: "Check the route's key and its rights with the provider.",
    ROUTE_REQUEST_REJECTED: "Check the route's model, base_url and protocol in config.json.",
    ROUTE_BLOCKED:
      "A firewall, a proxy or the provider's regional rules stopped the request. Check the network, or give the route a proxy.",
    PICTURE_NOT_RETRIEVED:
      "The provider has made the picture, and may have charged for it. Fetch it from link if there is one; ordering again costs again.",
    ROUTE_UNAVAILABLE: "Check the network and the provider's status, or add routes.fallbacks.",
  },
  "Capture and the agent's own browser": {
    CAPTURE_FAILED: "Check that the page opens in a browser, then capture it again.",
    CAPTURE_URL_REFUSED:
      "Capture a local HTML file or a loopback address. For another host, the user sets gui.enabled and lists it in gui.allowed_hosts.",
    GUI_NOT_OPEN: 'Call operation "open" with a URL first.',
    GUI_URL_REFUSED: "Open an http(s) address on a host that gui.allowed_hosts lists.",
    GUI_STALE_SNAPSHOT: "Take a new snapshot and act on that one.",
    GUI_LIMIT_REACHED:
      "Close the browser and open it again, or have the user raise the gui limits.",
    GUI_USER_HAS_CONTROL: 'Let the user finish in the window, then call operation "wait".',
    GUI_ACTION_FAILED: "Take a snapshot to see the page's state, then try again.",
  },
  "Set-up and the unexpected": {
    SETUP_FAILED:
      "Fix the cause that the message names, or add the server by hand (docs/setup.md).",
    DS_VISION_ERROR: "Run `ds-vision doctor`. If it finds nothing, report this message as a bug.",
  },
};

type Group = (typeof errorGroups)[keyof typeof errorGroups];
type KeysOfEach<Union> = Union extends unknown ? keyof Union : never;
export type ErrorCode = KeysOfEach<Group>;

export const manualActions: Record<string, string> = Object.fromEntries(
  Object.values(errorGroups).flatMap((group) => Object.entries(group)),
);

const errorCode = z.custom<ErrorCode>(
  (code) => typeof code === "string" && Object.hasOwn(manualActions, code),
);

/** The site has told us to back off, so whatever was to be sent next is not. */
export const pushbacks = new Set<ErrorCode>(["RATE_LIMITED", "HUMAN_CHECK_REQUIRED"]);

/** An error as it travels between processes and reaches the caller. Extra keys are its details. */
export const failure = z.looseObject({
  code: errorCode,
  message: z.string(),
  manual_action: z.string(),
  retry_at: z.optional(z.string()),
});
export type Failure = z.infer<typeof failure>;

interface Details {
  /** Replaces the code's usual next step with a more exact one. */
  manual_action?: string;
  retry_at?: string;
  [key: string]: unknown;
}

export class VisionError extends Error {
  readonly code: ErrorCode;
  readonly details: Details;

  constructor(code: ErrorCode, message: string, details: Details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export function toFailure(error: unknown): Failure {
  const known =
    error instanceof VisionError ? error : new VisionError("DS_VISION_ERROR", messageOf(error));
  const { code, message, details } = known;
  return {
    code,
    message,
    ...details,
    manual_action: details.manual_action ?? manualActions[code] ?? "",
  };
}

export function fromFailure({ code, message, ...details }: Failure): VisionError {
  return new VisionError(code, message, details);
}

export function cancellation(): VisionError {
  return new VisionError("JOB_CANCELLED", "The job was cancelled.");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
