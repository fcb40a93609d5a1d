import { useSyncExternalStore } from "react";
import { createPortal } from "react-dom";
import { controlProps, cx, isMissing } from "./look.ts";
import { chatPath, go, logOut, newChat } from "./navigation.ts";
import { ChatPane, StartPane } from "./panes.tsx";
import { Box, Button, Icon } from "./parts.tsx";
import { currentRevision, state, subscribe, t, update } from "./store.ts";

function Sidebar() {
  return (
    <Box is="b8812f16 a2f3d50e">
      <Box is="_262baab">stand-in</Box>
      {!isMissing("newChat") && (
        <Box is="_5a8ac7a" tabIndex={0} {...controlProps("newChat", newChat)}>
          <Icon name="newChat" is="_1c42ad7" />
          <span>{t("newChat")}</span>
          <Box is="ds-focus-ring" />
        </Box>
      )}
      <Box is="log-out" tabIndex={0} {...controlProps("logOut", logOut)}>
        {t("logOut")}
      </Box>
      <Box is="_3586175 ds-scroll-area">
        {state.sidebar.map(({ id, title }) => (
          <a
            key={id}
            href={chatPath(id)}
            onClick={(event) => {
              event.preventDefault();
              void go(chatPath(id));
            }}
          >
            {title}
          </a>
        ))}
      </Box>
    </Box>
  );
}

function SignIn() {
  return (
    <Box is="ds-sign-in-form__main">
      <input type="text" className={cx("ds-input__input")} placeholder={t("account")} />
      <input type="password" className={cx("ds-input__input")} placeholder={t("password")} />
      <Button kind="primary filled capsule xl" label={t("logIn")} />
    </Box>
  );
}

function Overlays() {
  const closeDialog = () => update(state, { dialog: false });
  return (
    <>
      <div id="cf-overlay" style={{ display: state.humanCheck ? "grid" : "none" }}>
        <div id="cf-turnstile">{t("humanCheck")}</div>
      </div>
      {state.dialog && (
        <Box is="ds-modal-wrapper">
          <Box is="ds-modal-content" role="dialog">
            <p>{state.dialogText}</p>
            <Button kind="primary filled capsule m" label={t("cancel")} onClick={closeDialog} />
          </Box>
        </Box>
      )}
      {state.toast && (
        <Box is="ds-toast-container">
          <Box is="ds-toast ds-toast--error">
            <Box is="ds-toast__content">{state.toast}</Box>
          </Box>
        </Box>
      )}
    </>
  );
}

export function App() {
  useSyncExternalStore(subscribe, currentRevision);
  const { id, rows } = state.view;
  return (
    <Box is="ds-theme">
      {state.signedOut ? (
        <SignIn />
      ) : (
        <Box is="c3ecdb44">
          <Sidebar />
          {id || rows.length > 0 ? <ChatPane /> : <StartPane />}
        </Box>
      )}
      {createPortal(<Overlays />, document.body)}
    </Box>
  );
}
