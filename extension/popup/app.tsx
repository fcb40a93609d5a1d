import { Composer } from "./composer.tsx";
import { usePasteAndDrop } from "./gestures.ts";
import { tellWorker, useCell, useView } from "./hooks.ts";
import { Icon, IconButton } from "./icon.tsx";
import { useIntake } from "./intake.ts";
import { Recent } from "./recent.tsx";
import { Notices, StatusLine } from "./status.tsx";
import * as store from "./store.ts";
import { openAsPanel, openAsTab, surface } from "./surface.ts";
import { t } from "./text.ts";
import { ThreadView } from "./thread.tsx";

export function App() {
  const view = useView();
  const intake = useIntake();
  const [threads] = useCell(store.threads);
  const [openId, open] = useCell(store.openThread);
  const thread = threads?.find(({ id }) => id === openId);

  const inDraft = (take: (files: File[]) => void) => (files: File[]) => {
    take(files);
    open("");
  };
  const isDragging = usePasteAndDrop({
    onImages: inDraft(intake.add),
    onPictureOfText: (files) => intake.setOffer({ files, from: "paste" }),
  });

  return (
    <>
      <header>
        <img src="/icons/icon.svg" alt="" draggable={false} />
        <h1>DS-VISION</h1>
        <button class="quiet" title={t("calibrate_hint")} onClick={calibrate}>
          <Icon name="calibrate" />
          {t("do_calibrate")}
        </button>
        {surface !== "panel" && (
          <IconButton icon="panel" label={t("open_panel")} onClick={openAsPanel} />
        )}
        {surface !== "tab" && <IconButton icon="tab" label={t("open_tab")} onClick={openAsTab} />}
      </header>
      <StatusLine host={view.host} />
      <Notices view={view} />
      {threads && openId !== undefined && (
        <main class={thread ? "reading" : "asking"}>
          <div class="start">
            <Composer intake={intake} isDragging={isDragging} hasFocus={!thread} />
            <Recent threads={threads} openId={openId} onOpen={open} />
          </div>
          {thread ? (
            <ThreadView
              key={thread.id}
              thread={thread}
              view={view}
              onClose={() => open("")}
              onReuse={inDraft(intake.reuse)}
            />
          ) : (
            <div class="blank">
              <Icon name="capture" />
              <p>{t("blank")}</p>
            </div>
          )}
        </main>
      )}
    </>
  );
}

const calibrate = () => tellWorker({ type: "calibrate" });
