// The message field, which is a textarea or, after a redesign, an editable element.
import { findComposer } from "./find.ts";

/** What the field held when we last wrote to it or looked at it. */
let known = "";
/** Whether the page has been found to ignore a value that is set. */
let needsInsertion = false;

export function fieldText(): string {
  const field = findComposer();
  if (field instanceof HTMLTextAreaElement) return field.value;
  return field?.textContent ? field.innerText : "";
}

/** An editable element keeps line ends and runs of spaces in its own way. */
export const squeezed = (text: string): string => text.replace(/\s+/g, "");
export const holds = (text: string): boolean => squeezed(fieldText()) === squeezed(text);

export function acceptFieldText(): void {
  known = fieldText();
}

/** Whether someone else has typed since. */
export const hasNewText = (): boolean => !holds("") && !holds(known);

export function useInsertion(): void {
  needsInsertion = true;
}

/** Pasting would turn a long text into an attachment, so it goes in as typing would put it. */
export function write(text: string): void {
  const field = findComposer();
  if (!field) return;
  known = text;
  if (field instanceof HTMLTextAreaElement && !needsInsertion) {
    field.value = text;
    field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
    return;
  }
  field.focus();
  if (field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
  document.execCommand(text ? "insertText" : "delete", false, text);
}
