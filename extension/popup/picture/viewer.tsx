import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../icon.tsx";
import { t } from "../text.ts";
import { Marked, type Picture } from "./marked.tsx";

const zoom = { least: 0.05, most: 8, step: 1.5 };

interface Props {
  pictures: Picture[];
  first: number;
  onClose: () => void;
}

/** One image over the whole page, at its own size or any other. Dragging moves it. */
export function Viewer({ pictures, first, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const pane = useRef<HTMLDivElement>(null);
  const [index, setIndex] = useState(first);
  const [scale, setScale] = useState(1);
  const picture = pictures[index];
  /** The middle of the pane, in fractions of the image. It stays put when the size changes. */
  const centre = useRef(centreOf(picture));

  function recentre(): void {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = pane.current!;
    const { x, y } = centre.current;
    pane.current?.scrollTo(x * scrollWidth - clientWidth / 2, y * scrollHeight - clientHeight / 2);
  }
  function noteCentre(): void {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } =
      pane.current!;
    const x = (scrollLeft + clientWidth / 2) / scrollWidth;
    centre.current = { x, y: (scrollTop + clientHeight / 2) / scrollHeight };
  }
  function zoomBy(factor: number): void {
    noteCentre();
    setScale((now) => Math.min(Math.max(now * factor, zoom.least), zoom.most));
  }
  /** An image that the pane holds with room to spare starts larger than it is. */
  function start({ target }: Event): void {
    if (!(target instanceof HTMLImageElement) || index !== first) return recentre();
    const { clientWidth, clientHeight } = pane.current!;
    const fit = Math.min(clientWidth / target.naturalWidth, clientHeight / target.naturalHeight);
    setScale((now) => Math.min(Math.max(now, 0.9 * fit), zoom.most));
    recentre();
  }
  function wheel(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(zoom.step ** (-event.deltaY / 100));
  }

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(recentre, [scale]);

  return (
    <dialog class="viewer" ref={dialog} aria-label={picture?.name} onClose={onClose}>
      <div class="heading">
        <select
          aria-label={t("image")}
          value={index}
          onChange={({ currentTarget }) => {
            noteCentre();
            setIndex(currentTarget.selectedIndex);
          }}
        >
          {pictures.map(({ name }, place) => (
            <option value={place}>{name}</option>
          ))}
        </select>
        <IconButton
          icon="less"
          label={t("zoom_out")}
          repeats
          onClick={() => zoomBy(1 / zoom.step)}
        />
        <span class="detail">{Math.round(100 * scale)}%</span>
        <IconButton icon="add" label={t("zoom_in")} repeats onClick={() => zoomBy(zoom.step)} />
        <IconButton icon="close" label={t("close")} onClick={() => dialog.current?.close()} />
      </div>
      <div
        class="pane"
        ref={pane}
        tabIndex={0}
        autofocus
        style={{ "--scale": scale }}
        onLoadCapture={start}
        onWheel={wheel}
        onPointerMove={({ buttons, movementX, movementY }) =>
          buttons === 1 && pane.current?.scrollBy(-movementX, -movementY)
        }
      >
        {picture && <Marked picture={picture} />}
      </div>
    </dialog>
  );
}

/** The middle of the marks near the first, or else of the top edge. */
function centreOf({ marks = [], size }: Partial<Picture> = {}) {
  const spots = marks.flatMap(({ boxes, points }) => [
    ...boxes.map(([left, top, right, bottom]) => ({
      x: (left + right) / 2,
      y: (top + bottom) / 2,
    })),
    ...points.map(([x, y]) => ({ x, y })),
  ]);
  const near = spots.filter(({ x, y }) => Math.hypot(x - spots[0]!.x, y - spots[0]!.y) < 500);
  if (!size || near.length === 0) return { x: 0.5, y: 0 };
  const middle = (values: number[]) => (Math.min(...values) + Math.max(...values)) / 2;
  return {
    x: middle(near.map(({ x }) => x)) / size.width,
    y: middle(near.map(({ y }) => y)) / size.height,
  };
}
