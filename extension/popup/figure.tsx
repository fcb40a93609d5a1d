import { useState } from "preact/hooks";
import type { ShownClaim } from "../../shared/popup.ts";
import { useObjectUrl } from "./hooks.ts";
import { t } from "./text.ts";

export type Mark = ShownClaim & { number: number | undefined };

/** Marks in the pixels of an image of this size. `active` is the number being pointed at. */
interface Drawing {
  width: number;
  height: number;
  marks: Mark[];
  active: number | undefined;
}

export function Figure(props: { image: File; caption?: string; drawing?: Drawing }) {
  const { image, caption, drawing } = props;
  const [isWide, setWide] = useState(false);
  return (
    <figure>
      <button
        class="picture"
        title={t("widen")}
        aria-pressed={isWide}
        onClick={() => setWide(!isWide)}
      >
        <img src={useObjectUrl(image)} alt={image.name} />
        {drawing?.marks.map((mark) => (
          <Marking mark={mark} drawing={drawing} />
        ))}
      </button>
      {caption && (
        <figcaption class="detail">
          {caption} · {image.name}
        </figcaption>
      )}
    </figure>
  );
}

function Marking({ mark, drawing }: { mark: Mark; drawing: Drawing }) {
  const { number, status, boxes, points } = mark;
  const { width, height, active } = drawing;
  const across = (x: number) => `${(100 * x) / width}%`;
  const down = (y: number) => `${(100 * y) / height}%`;
  const isFaded = active !== undefined && active !== number;
  // The number stands to the left, where it covers nothing that the claim is about, if there is room.
  const label = (x: number) => (
    <span class={`number ${x < width / 20 ? "inside" : ""}`}>{number}</span>
  );
  return (
    <div class={`marking ${status} ${isFaded ? "faded" : ""}`} aria-hidden="true">
      {points.length > 1 && (
        <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none">
          <polyline points={points.join(" ")} />
        </svg>
      )}
      {points.map(([x, y], index) => (
        <div class="point" style={{ left: across(x), top: down(y) }}>
          {index === 0 && label(x)}
        </div>
      ))}
      {boxes.map(([left, top, right, bottom]) => (
        <div
          class="box"
          style={{
            left: across(left),
            top: down(top),
            width: across(right - left),
            height: down(bottom - top),
          }}
        >
          {label(left)}
        </div>
      ))}
    </div>
  );
}
