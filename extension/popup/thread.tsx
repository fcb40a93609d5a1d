import { useEffect, useRef } from "preact/hooks";
import { isWorthRetrying } from "./advice.ts";
import { Answer } from "./answer/answer.tsx";
import { tellWorker, useCell } from "./hooks.ts";
import { Icon, IconButton } from "./icon.tsx";
import type { View } from "./messages.ts";
import { namesOf } from "./names.ts";
import { Figures } from "./picture/figure.tsx";
import { isTooLong, QuestionBox } from "./question-box.tsx";
import { Problem, Progress } from "./status.tsx";
import { answersOf, followupDraftOf, imagesOf, isRunning, lastTurn, type Thread } from "./store.ts";
import { t } from "./text.ts";

interface Props {
  thread: Thread;
  view: View;
  onClose: () => void;
  onReuse: (images: File[]) => void;
}

const noImages: File[] = [];

export function ThreadView({ thread, view, onClose, onReuse }: Props) {
  const { id, turns, tool } = thread;
  const [images = noImages] = useCell(imagesOf(id));
  const last = lastTurn(thread);
  const latest = useRef<HTMLElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);

  // The form or the list that had the focus may be hidden now.
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    if (turns.length > 1) latest.current?.scrollIntoView();
  }, [turns.length, isRunning(last), images.length]);

  const names = namesOf(images);
  const unmarked = images.map((image, at) => ({ image, name: names[at] ?? "", marks: [] }));
  const retry = <button onClick={() => tellWorker({ type: "retry", id })}>{t("retry")}</button>;
  return (
    <section class="thread" aria-label={turns[0].question}>
      <nav>
        <button class="quiet" onClick={onClose}>
          <Icon name="back" />
          {t("new_question")}
        </button>
        <IconButton icon="image" label={t("reuse")} onClick={() => onReuse(images)} />
        <IconButton
          icon="delete"
          label={t("delete")}
          onClick={() => tellWorker({ type: "forget", id })}
        />
      </nav>
      <div class="turns">
        {turns.map((turn, index) => (
          <article ref={turn === last ? latest : undefined}>
            <h2 ref={turn === last ? heading : undefined} tabIndex={-1}>
              {turn.question}
            </h2>
            {isRunning(turn) && <Progress id={id} phase={view.phases[id]} />}
            {turn.failure && (
              <Problem
                failure={turn.failure}
                isExplained={turn.failure.code === view.host.obstacle?.code}
                corner={turn === last && isWorthRetrying(turn.failure) && retry}
              />
            )}
            {turn.result && (
              <Answer result={turn.result} images={images} tool={tool} isFirst={index === 0} />
            )}
            {index === 0 && !turn.result && <Figures pictures={unmarked} />}
          </article>
        ))}
      </div>
      {answersOf(thread)[0]?.session_id && <Followup id={id} mustWait={isRunning(last)} />}
    </section>
  );
}

function Followup({ id, mustWait }: { id: string; mustWait: boolean }) {
  const [text = "", setText] = useCell(followupDraftOf(id));
  const question = text.trim();
  const isReady = question !== "" && !isTooLong(question) && !mustWait;
  const submit = (event: Event) => {
    event.preventDefault();
    if (isReady) tellWorker({ type: "followup", id, question });
  };
  return (
    <form class="followup" onSubmit={submit}>
      <QuestionBox
        label={t("followup")}
        placeholder={t("followup_hint")}
        value={text}
        onChange={setText}
      />
      <button class="primary square" aria-label={t("send")} title={t("send")} disabled={!isReady}>
        <Icon name="send" />
      </button>
    </form>
  );
}
