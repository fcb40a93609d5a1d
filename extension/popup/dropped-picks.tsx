import { useEffect, useState } from "preact/hooks";
import browser from "webextension-polyfill";
import { memory, recall, remember } from "../page/memory.ts";
import { Icon, IconButton } from "./icon.tsx";
import { listOf, t } from "./text.ts";

/** Tells of the picks that were dropped, until it is dismissed or they are picked again. */
export function DroppedPicks() {
  const [names, setNames] = useState(memory.dropped);
  useEffect(() => {
    const read = () => void recall().then(() => setNames(memory.dropped));
    browser.storage.local.onChanged.addListener(read);
    read();
    return () => browser.storage.local.onChanged.removeListener(read);
  }, []);
  if (names.length === 0) return null;
  const list = listOf(names.map((name) => t(`control_${name}`)));
  return (
    <div class="card bad">
      <Icon name="alert" />
      <p role="status">{t("picks_dropped", list)}</p>
      <IconButton
        icon="close"
        label={t("dismiss")}
        onClick={() => void remember({ dropped: [] })}
      />
    </div>
  );
}
