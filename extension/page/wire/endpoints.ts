/** The page's requests that we listen to. We never make any of them. */
export const endpoints = {
  "/api/v0/chat/completion": "completion",
  "/api/v0/chat/resume_stream": "resume",
  "/api/v0/chat/history_messages": "history",
  "/api/v0/chat/status": "status",
  "/api/v0/client/settings": "settings",
  "/api/v0/file/upload_file": "upload",
  "/api/v0/file/fetch_files": "files",
} as const;

/** The DOM event that carries each piece of traffic, as JSON text, out of the page's world. */
export const trafficEvent = "ds-vision-traffic";
