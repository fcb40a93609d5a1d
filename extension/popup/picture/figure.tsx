import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../text.ts";
import { Marked, type Mark, type Picture } from "./marked.tsx";
import { Viewer } from "./viewer.tsx";

interface Props {
  pictures: Picture[];
  /** The number being pointed at. */
  active?: number;
  /** The numbers to draw here, where all would bury the images. The viewer has room for all. */
  only?: number[];
}

/** A question's images in a row. Each opens in the viewer. */
export function Figures({ pictures, active, only }: Props) {
  const row = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState<number>();
  const drawn = useMemo(() => {
    const isDrawn = ({ number }: Mark) => only?.includes(number) ?? true;
    return pictures.map((picture) => ({ ...picture, marks: picture.marks.filter(isDrawn) }));
  }, [pictures, only]);
  // Two fit in the row. Of more, the one that is meant comes into view.
  useEffect(() => {
    const figure = row.current?.querySelector<HTMLElement>("figure:has(.active)");
    if (figure) row.current?.scrollTo({ left: figure.offsetLeft });
  }, [active]);

  return (
    <div class="figures" ref={row}>
      {drawn.map((picture, index) => (
        <figure>
          <button class="picture" title={t("enlarge")} onClick={() => setOpen(index)}>
            <Marked picture={picture} active={active} />
          </button>
          {pictures.length > 1 && <figcaption class="detail">{picture.name}</figcaption>}
        </figure>
      ))}
      {open !== undefined && (
        <Viewer pictures={pictures} first={open} onClose={() => setOpen(undefined)} />
      )}
    </div>
  );
}
