import { useEffect, useRef } from "preact/hooks";
import { limits } from "../../shared/popup.ts";

interface Props {
  label: string;
  placeholder: string;
  value: string;
  hasFocus?: boolean;
  onChange: (value: string) => void;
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
    box.current?.form?.requestSubmit();
  }

  return (
    <textarea
      ref={box}
      aria-label={label}
      placeholder={placeholder}
      maxLength={limits.questionLength}
      value={value}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
      onKeyDown={submitOnEnter}
    />
  );
}
