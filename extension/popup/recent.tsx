import { useState } from "preact/hooks";
import type { Findings, Shown } from "../../shared/popup.ts";
import { adviceFor } from "./advice.ts";
import { outcomeOf } from "./answer/answer.tsx";
import { forPeople } from "./answer/wording.ts";
import { tellWorker, useCell } from "./hooks.ts";
import { namesOf } from "./names.ts";
import { imagesOf, isRunning, lastTurn, type Thread } from "./store.ts";
import { t, when } from "./text.ts";
import { Thumbnail } from "./thumbnails.tsx";

interface Props {
  threads: Thread[];
  openId: string;
  onOpen: (id: string) => void;
}

export function Recent({ threads, openId, onOpen }: Props) {
  const [isSure, setSure] = useState(false);
  if (threads.length === 0) return null;

  function clear(): void {
    if (isSure) tellWorker({ type: "forget_all" });
    setSure(!isSure);
  }

  return (
    <section class="recent" aria-labelledby="recent">
      <div class="heading">
        <h2 id="recent">{t("recent")}</h2>
        <button class={isSure ? "danger" : "quiet"} onClick={clear} onBlur={() => setSure(false)}>
          {t(isSure ? "clear_sure" : "clear")}
        </button>
      </div>
      <ul>
        {threads.map((thread) => (
          <li key={thread.id}>
            <button aria-current={thread.id === openId} onClick={() => onOpen(thread.id)}>
              <Entry thread={thread} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Entry({ thread }: { thread: Thread }) {
  const [images] = useCell(imagesOf(thread.id));
  const [{ question, result, failure }] = thread.turns;
  const outcome = result && summaryOf(result, thread, images ?? []);
  return (
    <>
      {images?.[0] ? <Thumbnail image={images[0]} /> : <span class="thumbnail" />}
      <span class="lines">
        <span>{question}</span>
        <span class="detail">{outcome ?? (failure ? adviceFor(failure).title : t("running"))}</span>
      </span>
      {isRunning(lastTurn(thread)) ? (
        <span class="spinner" />
      ) : (
        <time class="detail">{when(thread.asked_at)}</time>
      )}
    </>
  );
}

function summaryOf(result: Findings | Shown, { tool }: Thread, images: File[]) {
  if (!("answer" in result)) return tool && outcomeOf(tool, result);
  const opening = forPeople(result.answer.slice(0, 300), namesOf(images), true);
  const parts = [t(`claims_${result.answer_status}`), opening.replace(/\*\*|`+|^#+ /gm, "")];
  return parts.filter(Boolean).join(" · ");
}
