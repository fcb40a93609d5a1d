import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
} from "react";
import { Chips } from "./chips.tsx";
import { controlProps, controlRef, cx, hooks, isInert, isMissing, ordered } from "./look.ts";
import { Box, Button, Icon, Span, Spinner, Svg } from "./parts.tsx";
import { draft, setDraft, settings, state, t, toggle, update } from "./store.ts";
import { canSend, send, stop } from "./turn.ts";
import { attach, extensions, fileLimit } from "./uploads.ts";

function toggleAttributes(on: boolean) {
  const selected = on && "ds-toggle-button--selected";
  if (settings.redesign) {
    return settings.redesignState === "class"
      ? { className: cx("ds-toggle-button", selected) }
      : { className: cx("ds-toggle-button"), "aria-pressed": on };
  }
  if (settings.generation === "G2") {
    const className = cx(
      "ds-atom-button f79352dc ds-toggle-button",
      selected,
      "ds-toggle-button--md",
    );
    return { className, role: "button", "aria-disabled": false };
  }
  const className = cx("f79352dc ds-toggle-button ds-toggle-button--m", selected);
  return { className, "aria-pressed": on };
}

function Toggle({ name }: { name: "deepThink" | "search" }) {
  if (isMissing(name)) return null;
  return (
    <div
      tabIndex={0}
      {...toggleAttributes(state.toggles[name])}
      {...controlProps(name, () => {
        toggle(name);
        update(state, { isMenuOpen: false });
      })}
    >
      <Box is="ds-toggle-button__icon">
        <Icon name={name} />
      </Box>
      <Span is="_6dbc175">{t(name)}</Span>
      <Box is="ds-focus-ring" />
    </div>
  );
}

function Upload() {
  const input = useRef<HTMLInputElement>(null);
  if (isMissing("upload")) return null;
  return (
    <>
      <Button
        kind="iconLabelPrimary icon capsule s icon-relative-m"
        is="f02f0e25"
        {...controlProps("upload", () => input.current?.click())}
      >
        <Icon name="attach" />
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        accept={extensions}
        style={{ display: "none" }}
        disabled={state.view.phase === "submitted" || state.view.chips.length >= fileLimit}
        onChange={({ target }) => {
          if (!isInert("upload")) void attach([...target.files!]);
          target.value = "";
        }}
      />
    </>
  );
}

function SendOrStop() {
  if (isMissing("send")) return null;
  const { phase } = state.view;
  const generating = phase === "generating";
  const disabled = !generating && !canSend();
  return (
    <div style={{ width: "fit-content" }}>
      <Button
        kind="primary filled circle m icon-relative-m"
        is={disabled ? "_52c986b bd74640a" : "_52c986b"}
        disabled={disabled}
        {...controlProps("send", generating ? stop : send)}
      >
        {phase === "submitted" ? <Spinner /> : <Svg name={generating ? "stop" : "send"} />}
      </Button>
    </div>
  );
}

function sendOnEnter(event: KeyboardEvent) {
  if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.altKey) return;
  event.preventDefault();
  if (!isInert("send")) send();
}

function attachPasted(event: ClipboardEvent) {
  const text = event.clipboardData.getData("text/plain");
  const files = [...event.clipboardData.files];
  if (text.length > 2000) files.push(new File([text], "pasted.txt"));
  if (files.length === 0) return;
  event.preventDefault();
  void attach(files);
}

function Editable() {
  const field = useRef<HTMLDivElement>(null);
  const read = () => (field.current!.textContent ? field.current!.innerText : "");
  useLayoutEffect(() => {
    controlRef("composer")(field.current);
    if (read() !== draft()) field.current!.innerText = draft();
  });
  return (
    <Box
      is="editor"
      ref={field}
      contentEditable
      role="textbox"
      onInput={() => setDraft(read())}
      onKeyDown={sendOnEnter}
    />
  );
}

function Menu({ children }: { children: ReactNode }) {
  const onClick = () => update(state, { isMenuOpen: !state.isMenuOpen });
  return (
    <Box is="menu">
      <Button kind="outlined capsule s" label={t("menu")} {...controlProps("menu", onClick)} />
      {state.isMenuOpen && <Box is="menu-items">{children}</Box>}
    </Box>
  );
}

function Alert({ text }: { text: string }) {
  return (
    <Box is="ds-alert ds-alert--warning ds-alert--bordered">
      <Box is="ds-alert__content">{text}</Box>
    </Box>
  );
}

function muteText(until: number) {
  const date = new Date(until * 1000);
  const time = date.toTimeString().slice(0, 5);
  const day =
    settings.language === "zh"
      ? `${date.getFullYear()} 年 ${date.getMonth() + 1} 月 ${date.getDate()} 日`
      : date.toLocaleDateString(settings.language, { dateStyle: "long" });
  return t("muted", `${day} ${time}`);
}

const bannerOnlyMute = settings.muteBanner ? Date.now() / 1000 + 86_400 : undefined;

export function Composer({ is }: { is: string }) {
  const mutedUntil = state.mutedUntil ?? bannerOnlyMute;
  if (mutedUntil) return <Alert text={muteText(mutedUntil)} />;
  if (isMissing("composer")) return null;
  const hasFiles = state.view.chips.length > 0;
  const toggles = ordered(["deepThink", "search"] as const).map((name) => (
    <Toggle name={name} key={name} />
  ));
  const row = settings.generation === "G2" ? toggles : <Box is="_58b31c9">{toggles}</Box>;
  return (
    <div className={cx("_77cefa5", is, hasFiles && "_1d5e44c")}>
      {state.quotaNotice && <Box is="quota-notice">{state.quotaNotice}</Box>}
      {hasFiles && <Chips />}
      <Box is="_020ab5b">
        <Box is="_24fad49">
          {settings.editable ? (
            <Editable />
          ) : (
            <textarea
              ref={controlRef("composer")}
              className={cx("_27c9245 ds-scroll-area d96f2d2a")}
              placeholder={t("placeholder")}
              rows={2}
              autoComplete="off"
              {...hooks({ name: "search" })}
              value={draft()}
              onChange={({ target }) => setDraft(target.value)}
              onKeyDown={sendOnEnter}
              onPaste={attachPasted}
            />
          )}
          <Box is="b13855df">{`${draft()}\n`}</Box>
        </Box>
        <Box is="ec4f5d61">
          {settings.togglesInMenu ? <Menu>{toggles}</Menu> : row}
          <Box is="bf38813a">{ordered([<Upload key="upload" />, <SendOrStop key="send" />])}</Box>
        </Box>
      </Box>
    </div>
  );
}
