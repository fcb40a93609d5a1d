// What the whole page listens for.
import { useEffect, useState } from "preact/hooks";
import { focusQuestion } from "./question-box.tsx";

/**
 * A press changes the page, so the second half of a double click, or a key that is held down,
 * would land on whatever took the button's place.
 */
export function ignoreRepeatedPresses(): void {
  function ignore(event: Event): void {
    if (!(event.target instanceof Element && event.target.closest("button:not(.repeats)"))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", (event) => event.detail > 1 && ignore(event), true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event));
}

interface Takers {
  onImages(files: File[]): void;
  /** Spreadsheets and word processors put a picture of the text that was copied beside it. */
  onPictureOfText(files: File[]): void;
}

/** Returns whether files are being dragged over the page. */
export function usePasteAndDrop(takers: Takers): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const over = new AbortController();
    function take(event: Event, data: DataTransfer | null): void {
      setDragging(false);
      if (!data?.files.length) return;
      event.preventDefault();
      takers.onImages([...data.files]);
    }
    function paste(event: ClipboardEvent): void {
      const data = event.clipboardData;
      if (!data || !holdsText(data)) return take(event, data);
      // The browser puts the text where the focus is once this returns.
      if (!(event.target instanceof HTMLTextAreaElement)) focusQuestion();
      if (data.files.length > 0) takers.onPictureOfText([...data.files]);
    }
    function hover(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    }
    document.addEventListener("paste", paste, over);
    document.addEventListener("drop", (event) => take(event, event.dataTransfer), over);
    document.addEventListener("dragover", hover, over);
    document.addEventListener("dragleave", (event) => setDragging(!!event.relatedTarget), over);
    return () => over.abort();
  }, []);
  return isDragging;
}

/** A copied file or picture can come with its name, path or address as text, which is not meant. */
function holdsText(data: DataTransfer): boolean {
  const namesFile = (line: string) =>
    [...data.files].some(
      ({ name }) => line.endsWith(name) || /^(https?|file|data):\S+$/.test(line),
    );
  const lines = data.getData("text/plain").split(/[\r\n]+/);
  return lines.some((line) => line.trim() !== "" && !namesFile(line.trim()));
}
