import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Composer } from "./composer.tsx";
import { controlProps, cx, hooks, isMissing, ordered } from "./look.ts";
import { Box, Button, Span, Svg } from "./parts.tsx";
import { AssistantRow, UserRow } from "./rows.tsx";
import { settings, state, t, update } from "./store.ts";

const modes = ["default", "expert", "vision"] as const;

function Radio({ mode }: { mode: (typeof modes)[number] }) {
  const checked = state.view.modelType === mode;
  const choose = () => update(state.view, { modelType: mode });
  return (
    <div
      {...hooks({ "data-model-type": mode })}
      role="radio"
      aria-checked={checked}
      className={cx("_9f2341b _18572c1", checked && "_31a22b0")}
      {...(mode === "vision" ? controlProps(mode, choose) : { onClick: choose })}
    >
      <Box is="dfb78875">
        <Span is="_321831d">{t(mode)}</Span>
      </Box>
      <Box is="aa40b5de" aria-hidden="true" {...hooks({ "data-role": "measure" })}>
        <Span is="_321831d _37fb93d">{t(mode)}</Span>
      </Box>
    </div>
  );
}

export function StartPane() {
  const offered = modes.filter((mode) => mode !== "vision" || !isMissing(mode));
  return (
    <Box is="_660ca72">
      <Box is="_9a2f8e4">
        <Box is="_5758a85">
          <Box is="_6c7e7df">
            <span>{t("welcome")}</span>
          </Box>
        </Box>
        {state.hasModes && state.view.chips.length === 0 && (
          <Box is="e362e944">
            <Box is="b0db7355" role="radiogroup" tabIndex={0}>
              {ordered(offered).map((mode) => (
                <Radio mode={mode} key={mode} />
              ))}
            </Box>
          </Box>
        )}
        <Box is="aaff8b8f">
          <Composer is="_9996a53" />
        </Box>
      </Box>
    </Box>
  );
}

/** The site's list mounts nothing until it has been measured, which a hidden tab never does. */
function useMountedRows() {
  const [measured, setMeasured] = useState(!document.hidden);
  useEffect(() => {
    const measure = () => setMeasured(true);
    document.addEventListener("visibilitychange", measure);
    return () => document.removeEventListener("visibilitychange", measure);
  }, []);
  const { rows } = state.view;
  return measured ? { all: rows, last: rows.slice(-1), none: [] }[settings.rows] : [];
}

export function ChatPane() {
  const { id, modelType } = state.view;
  const rows = useMountedRows();
  const list = useRef<HTMLDivElement>(null);
  const scrollToEnd = () => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  };
  useLayoutEffect(scrollToEnd, [rows.length, state.view.phase]);
  const mode = modes.find((name) => name === modelType);
  return (
    <Box is="_765a5cd">
      <Box is="_2be88ba">
        <Box is="f8d1e4c0 the-header">
          <Box is="afa34042">{state.sidebar.find((chat) => chat.id === id)?.title}</Box>
          {state.hasModes && mode && <span>{t(mode)}</span>}
        </Box>
      </Box>
      <Box is="ds-virtual-list ds-scroll-area _2bd7b35" tabIndex={0} ref={list}>
        <Box is="ds-virtual-list-items _6f2c522">
          <Box is="ds-virtual-list-visible-items">
            {rows.map((row) => {
              const MessageRow = row.message.role === "USER" ? UserRow : AssistantRow;
              return <MessageRow row={row} key={row.key} />;
            })}
          </Box>
        </Box>
        <Box is="_871cbca">
          <Box is="aaff8b8f">
            <Box is="_0706cde">
              <Button kind="outlinedNeutral outlined circle m floating" onClick={scrollToEnd}>
                <Svg name="down" />
              </Button>
            </Box>
            <Composer is="_3d616d3" />
          </Box>
          <Box is="_0fcaa63">{t("footer")}</Box>
        </Box>
      </Box>
    </Box>
  );
}
