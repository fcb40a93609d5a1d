import { useEffect, useState } from "preact/hooks";
import { Icon, IconButton } from "../icon.tsx";
import { t } from "../text.ts";

interface Props {
  label: string;
  text: () => string;
  /** The label shows beside the icon. */
  isWorded?: boolean;
}

export function CopyButton({ label, text, isWorded }: Props) {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [isCopied]);

  const copy = () => void navigator.clipboard.writeText(text()).then(() => setCopied(true));
  const [icon, words] = isCopied ? (["check", t("copied")] as const) : (["copy", label] as const);
  if (!isWorded) return <IconButton icon={icon} label={words} onClick={copy} />;
  return (
    <button onClick={copy}>
      <Icon name={icon} />
      {words}
    </button>
  );
}
