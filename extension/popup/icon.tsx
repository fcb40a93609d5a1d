/** Strokes on a grid of 20. */
const paths = {
  add: "M10 4v12M4 10h12",
  alert: "M10 3l7.5 13.5h-15zM10 8.5v3.5M10 14.2v.1",
  back: "M12 4.5L6.5 10l5.5 5.5",
  calibrate: "M10 2v4M10 14v4M2 10h4M14 10h4M10 4.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11z",
  capture: "M3 7V4h3M14 4h3v3M17 13v3h-3M6 16H3v-3M10 7.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  changes: "M3 4h14v12H3zM10 4v12M5 10h3M12 10h3M13.5 8.5v3",
  check: "M4.5 10.5l3.5 3.5 7.5-8",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  copy: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  delete: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  image: "M3 4h14v12H3zM3 13.5l4-4 4 4 2-2 4 3.5M13 7.5v.1",
  less: "M4 10h12",
  once: "M10 4a6 6 0 100 12 6 6 0 000-12zM10 10v.1",
  open: "M7 7.5a3 3 0 114.5 2.6c-1 .6-1.5 1.1-1.5 2.2M10 15.5v.1",
  panel: "M3 4h14v12H3zM12 4v12",
  send: "M10 16V4.5M5 9.5l5-5 5 5",
  tab: "M11.5 3.5h5v5M16.5 3.5L9.5 10.5M8 4.5H3.5v12h12V12",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  /** Each click of a double click counts. */
  repeats?: boolean;
  onClick: () => unknown;
}

export function IconButton({ icon, label, repeats, onClick }: ButtonProps) {
  const look = `quiet square ${repeats ? "repeats" : ""}`;
  return (
    <button type="button" class={look} aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
