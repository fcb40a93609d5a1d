import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useObjectUrl } from "./hooks.ts";
import { IconButton } from "./icon.tsx";
import type { Intake } from "./intake.ts";
import { namesOf } from "./names.ts";
import { focusQuestion } from "./question-box.tsx";
import { t } from "./text.ts";

const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The draft's images, in the order that they are sent. Dragging or an arrow key changes it. */
export function Thumbnails({ intake }: { intake: Intake }) {
  const { images } = intake;
  const names = namesOf(images);
  const list = useRef<HTMLUListElement>(null);
  const dragged = useRef<number>(undefined);
  const [target, setTarget] = useState<number>();

  // After a removal or a move, the focus goes to the image that is then at this place.
  const focusAt = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (focusAt.current === undefined) return;
    const buttons = list.current?.querySelectorAll("button") ?? [];
    const button = buttons[Math.min(focusAt.current, buttons.length - 1)];
    focusAt.current = undefined;
    if (button) button.focus();
    else focusQuestion();
  }, [images]);

  function remove(index: number): void {
    focusAt.current = index;
    void intake.remove(index);
  }
  function move(from: number | undefined, to: number): void {
    if (from === undefined || from === to || !images[to]) return;
    focusAt.current = to;
    void intake.move(from, to);
  }
  function hover(event: DragEvent, index: number): void {
    if (dragged.current === undefined) return;
    event.preventDefault();
    setTarget(index);
  }
  function endDrag(): void {
    dragged.current = undefined;
    setTarget(undefined);
  }

  if (images.length === 0) return null;
  return (
    <ul ref={list}>
      {images.map((image, index) => (
        <li
          class={index === target ? "target" : ""}
          title={images.length > 1 ? `${names[index]}\n${t("reorder")}` : names[index]}
          draggable={images.length > 1}
          onDragStart={() => (dragged.current = index)}
          onDragOver={(event) => hover(event, index)}
          onDrop={() => move(dragged.current, index)}
          onDragEnd={endDrag}
          onKeyDown={({ key }) => move(index, index + (steps[key] ?? 0))}
        >
          <Thumbnail image={image} alt={names[index]} />
          <span class="detail">{names[index]}</span>
          <IconButton
            icon="close"
            label={t("remove_image", names[index] ?? "")}
            onClick={() => remove(index)}
          />
        </li>
      ))}
    </ul>
  );
}

/** A picture that could be dragged would arrive as a file, and be added again. */
export function Thumbnail({ image, alt = "" }: { image: File; alt?: string }) {
  const url = useObjectUrl(image);
  return <img class="thumbnail" src={url} alt={alt} loading="lazy" draggable={false} />;
}
