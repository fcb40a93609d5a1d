import { tellWorker, useCell } from "./hooks.ts";
import { Icon, IconButton } from "./icon.tsx";
import { bin } from "./store.ts";
import { t } from "./text.ts";

/** Shows for as long as the worker keeps what was deleted. */
export function Undo() {
  const count = useCell(bin)[0]?.threads.length;
  if (!count) return null;
  return (
    <div class="card">
      <Icon name="delete" />
      <p role="status">{count === 1 ? t("deleted_one") : t("deleted_many", count)}</p>
      <button onClick={() => tellWorker({ type: "undo" })}>{t("undo")}</button>
      <IconButton
        icon="close"
        label={t("delete_now")}
        onClick={() => tellWorker({ type: "empty_bin" })}
      />
    </div>
  );
}
