import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../text.ts";
import { Marked, type Picture } from "./marked.tsx";
import { Viewer } from "./viewer.tsx";

interface Props {
  pictures: Picture[];
  /** The number being pointed at. */
  active?: number;
}

/** A question's images in a row. Each opens in the viewer. */
export function Figures({ pictures, active }: Props) {
  const row = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState<number>();
  // Two fit in the row. Of more, the one that is meant comes into view.
  useEffect(() => {
    const figure = row.current?.querySelector<HTMLElement>("figure:has(.active)");
    if (figure) row.current?.scrollTo({ left: figure.offsetLeft });
  }, [active]);

  return (
    <div class="figures" ref={row}>
      {pictures.map((picture, index) => (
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
