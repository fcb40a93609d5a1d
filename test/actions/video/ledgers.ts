/** A well-formed ledger. `atomsOf(frameIndex)` gives each frame's atoms as text. */
export function ledger(frames, atomsOf) {
  const line = (frame, separator, open, close) =>
    [
      `frame=${frame.frame_index}`,
      `pts=${frame.capture_pts_seconds}`,
      `atoms=${open}${atomsOf(frame.frame_index)}${close}`,
    ].join(separator);
  const end = (frame) => line(frame, ",", "", "");
  return [
    ...frames.map((frame) => line(frame, "|", "[", "]")),
    `endpoint=[A(${end(frames[0])})|B(${end(frames.at(-1))})|unobserved_interval=unknown]`,
    "coordinate_status=none",
    "refine_interval=none",
  ].join("\n");
}

/** The frames that a prompt lists, as a model finds them. */
export function framesIn(prompt) {
  return [...prompt.matchAll(/frame=(\d+)\|pts=([\d.]+)/g)].map(([, index, pts]) => ({
    frame_index: Number(index),
    capture_pts_seconds: Number(pts),
  }));
}
