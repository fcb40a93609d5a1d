import type { ComponentProps } from "react";
import { cx, hooks } from "./look.ts";
import { settings } from "./store.ts";

/** Each path starts as the site's does, since that is how its icons are told apart. */
const icons = {
  send: "M8.3125 0.980206V15M2 7L8.3 1L14.6 7",
  stop: "M2 4.88V12L4 14H12L14 12V4L12 2H4Z",
  attach: "M5.5498 9.75V5a2.5 2.5 0 0 1 5 0V11a4 4 0 0 1 -8 0V5",
  newChat: "M8 0.599609a7.4 7.4 0 1 0 0.1 0M8 5V11M5 8H11",
  deepThink: " M8,6.769999980926514a1.2 1.2 0 1 0 0.1 0M8 1L15 8L8 15L1 8Z",
  search: " M7.999599933624268,14.8a6.8 6.8 0 1 1 0.1 0M1 8H15M8 1V15",
  remove: "M10.6074 4.40278L4 11M4 4.4L10.6 11",
  copy: "M6.14929 4.02032H14V14H6ZM2 11V1H10",
  edit: "M9.94076 1.34942L14 5L5 14H1V10Z",
  regenerate: "M7.92136 0.349152L11 2.5L8 5M10 2.5A6 6 0 1 0 14 8",
  like: "M8.27868 0.811572L14 9H2Z",
  dislike: "M7.72451 15.1086L2 7H14Z",
  readAloud: "M9.31006 14.8936L4 11H1V5H4L9.3 1Z",
  share: "M7.95889 1.52285L15 7L8 13V9L1 13L8 5Z",
  download: "M15.3695 11.411V15H1V11.4M8 1V11L4 7",
  thought: "M8.00192 6.64454a1.4 1.4 0 1 0 0.1 0M8 1L15 8L8 15L1 8Z",
  down: "M11.8486 5.5L7.5 10L3 5.5",
};
type IconName = keyof typeof icons;

/** A `div` whose classes follow a redesign. */
export function Box({ is, ...props }: { is: string } & ComponentProps<"div">) {
  return <div className={cx(is)} {...props} />;
}

export function Span({ is, ...props }: { is: string } & ComponentProps<"span">) {
  return <span className={cx(is)} {...props} />;
}

export function Svg({ name }: { name: IconName }) {
  const redrawn = `M1 1H15V15H1ZM1 ${Object.keys(icons).indexOf(name)}L15 8`;
  return (
    <svg width="16" height="16" viewBox="0 0 16 16" fill="none">
      <path d={settings.redesign ? redrawn : icons[name]} stroke="currentColor" />
    </svg>
  );
}

export function Icon({ name, is = "" }: { name: IconName; is?: string }) {
  return (
    <Box is={`ds-icon ${is}`.trim()}>
      <Svg name={name} />
    </Box>
  );
}

export function Spinner() {
  const arc = settings.redesign ? "M2 18A16 16 0 0 1 18 2" : "M34,18 A16,16 0 0 0 18,2";
  return (
    <Box is="ds-loading">
      <svg viewBox="0 0 36 36" width="16" aria-hidden="true" {...hooks({ "data-icon": "spin" })}>
        <rect fill="none" width="36" height="36" />
        <path d={arc} fill="none" stroke="currentColor" strokeWidth="4" />
      </svg>
    </Box>
  );
}

interface ButtonProps extends ComponentProps<"div"> {
  /** The `ds-button--` modifiers. */
  kind: string;
  is?: string;
  label?: string;
  disabled?: boolean;
}

/** The site's button, with an icon as its child. Before G3 it had other classes and attributes. */
export function Button({ kind, is, label, disabled = false, children, ...rest }: ButtonProps) {
  const props = { role: "button", tabIndex: disabled ? undefined : 0, ...rest };
  if (settings.generation === "G2") {
    const base = label ? "ds-atom-button ds-text-button" : "ds-icon-button ds-icon-button--l";
    const className = cx(is, base, disabled && "ds-icon-button--disabled");
    return (
      <div className={className} aria-disabled={disabled} {...props}>
        <Box is="ds-icon-button__hover-bg" />
        {children && <Box is="ds-icon">{children}</Box>}
        {label && <span>{label}</span>}
      </div>
    );
  }
  const modifiers = kind.split(" ").map((name) => `ds-button--${name}`);
  const className = cx("ds-button", ...modifiers, disabled && "ds-button--disabled", is);
  return (
    <div className={className} {...props}>
      <Box is="ds-button__background" />
      {children && <Box is="ds-button__icon ds-button__icon--last-child">{children}</Box>}
      {label && <Span is="ds-button__content">{label}</Span>}
    </div>
  );
}

export function IconButton({ name, ...props }: { name: IconName } & Partial<ButtonProps>) {
  return (
    <Button kind="iconLabelTertiary icon capsule xs icon-relative-l" is="db183363" {...props}>
      <Icon name={name} />
    </Button>
  );
}
