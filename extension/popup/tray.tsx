import { useRef } from "preact/hooks";
import { useCell } from "./hooks.ts";
import { Icon, IconButton } from "./icon.tsx";
import type { Intake } from "./intake.ts";
import { sentToChoose, write } from "./store.ts";
import { openAsPanel, surface } from "./surface.ts";
import { t } from "./text.ts";
import { Thumbnails } from "./thumbnails.tsx";

export function Tray({ intake, isDragging }: { intake: Intake; isDragging: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const [wasSentHere, setSentHere] = useCell(sentToChoose);

  // A file dialog closes the toolbar popup and the choice is lost, so the side panel takes over.
  function choose(): void {
    if (surface === "popup") return void write(sentToChoose.to(true)).then(openAsPanel);
    setSentHere(false);
    picker.current?.click();
  }
  const isPrompted = wasSentHere && surface === "panel";

  return (
    <div class={`tray ${isDragging ? "dragging" : ""}`}>
      {intake.images.length === 0 && (
        <p>
          <Icon name="image" />
          {t("drop_hint")}
        </p>
      )}
      <Thumbnails intake={intake} />
      {isPrompted && <p role="status">{t("choose_here")}</p>}
      <div class="actions">
        <button type="button" class={isPrompted ? "primary" : ""} onClick={choose}>
          <Icon name="add" />
          {t("choose")}
        </button>
        <button type="button" onClick={intake.capture}>
          <Icon name="capture" />
          {t("capture")}
        </button>
      </div>
      <input
        ref={picker}
        type="file"
        accept="image/*"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          intake.add([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </div>
  );
}

export function Offer({ intake }: { intake: Intake }) {
  if (!intake.offer) return null;
  const { files, from } = intake.offer;
  return (
    <div class="card offer">
      <div>
        <p role="status">{t(`offer_${from}`)}</p>
        <div class="actions">
          {from === "thread" && (
            <button type="button" onClick={() => intake.replace(files)}>
              {t("offer_replace")}
            </button>
          )}
          <button type="button" onClick={() => intake.add(files)}>
            {t("offer_add")}
          </button>
        </div>
      </div>
      <IconButton icon="close" label={t("dismiss")} onClick={() => intake.setOffer(undefined)} />
    </div>
  );
}
