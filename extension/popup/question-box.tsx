import { useEffect, useRef } from "preact/hooks";
import { limits } from "../../shared/popup.ts";
import { t } from "./text.ts";

interface Props {
  label: string;
  placeholder: string;
  value: string;
  hasFocus?: boolean;
  onChange: (value: string) => void;
}

export const isTooLong = (text: string): boolean => text.trim().length > limits.questionLength;

/** The draft's box if it is on show, and otherwise the follow-up's. */
export function focusQuestion(): void {
  [...document.querySelectorAll("textarea")].find((box) => box.checkVisibility())?.focus();
}

/** Enter submits the form around it, and Shift+Enter breaks the line. */
export function QuestionBox({ label, placeholder, value, hasFocus, onChange }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (hasFocus) box.current?.focus();
  }, [hasFocus]);

  function submitOnEnter(event: KeyboardEvent): void {
    // In an input method, Enter chooses the characters.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) box.current?.form?.requestSubmit();
  }

  return (
    <div class="question">
      {isTooLong(value) && (
        <p class="refusal" role="alert">
          {t("too_long", value.trim().length, limits.questionLength)}
        </p>
      )}
      <textarea
        ref={box}
        aria-label={label}
        aria-invalid={isTooLong(value)}
        placeholder={placeholder}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        onKeyDown={submitOnEnter}
      />
    </div>
  );
}
