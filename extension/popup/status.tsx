import type { ComponentChildren } from "preact";
import type { Failure } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import { adviceFor, summarise } from "./advice.ts";
import { DroppedPicks } from "./dropped-picks.tsx";
import { tellWorker } from "./hooks.ts";
import { Icon, IconButton } from "./icon.tsx";
import { calibrationJob, type HostState, type View } from "./messages.ts";
import { describePhase } from "./phases.ts";
import { t } from "./text.ts";
import { Undo } from "./undo.tsx";

export function StatusLine({ host }: { host: HostState }) {
  const { tone, text } = summarise(host);
  return (
    <div class={`status ${tone}`}>
      <span role="status">{text}</span>
      {host.status && <span>{t("sends_today", host.status.sends_today, host.status.per_day)}</span>}
    </div>
  );
}

/** What needs the user, and what belongs to no question. */
export function Notices({ view: { host, phases, notice } }: { view: View }) {
  const calibrating = phases[calibrationJob];
  const dismiss = (
    <IconButton icon="close" label={t("dismiss")} onClick={() => tellWorker({ type: "dismiss" })} />
  );
  return (
    <div class="notices">
      {host.obstacle && (
        <section class="obstacle" aria-label={adviceFor(host.obstacle).title}>
          <Advice failure={host.obstacle} />
        </section>
      )}
      <DroppedPicks />
      <Undo />
      {calibrating && <Progress id={calibrationJob} phase={calibrating} />}
      {notice === "calibrated" && (
        <div class="card good">
          <Icon name="check" />
          <p role="status">{t("calibrated")}</p>
          {dismiss}
        </div>
      )}
      {typeof notice === "object" && <Problem failure={notice} corner={dismiss} />}
    </div>
  );
}

export function Progress({ id, phase }: { id: string; phase?: Phase }) {
  return (
    <div class="card progress">
      <span class="spinner" />
      <p role="status">{describePhase(phase ?? { step: "starting" })}</p>
      <button onClick={() => tellWorker({ type: "cancel", id })}>{t("cancel")}</button>
    </div>
  );
}

interface ProblemProps {
  failure: Failure;
  /** Whether the status above already gives the next step. */
  isExplained?: boolean;
  corner?: ComponentChildren;
}

export function Problem({ failure, isExplained, corner }: ProblemProps) {
  const isCancel = failure.code.endsWith("_CANCELLED");
  return (
    <div class={`card ${isCancel ? "" : "bad"}`} role="alert">
      <Icon name={isCancel ? "close" : "alert"} />
      <div>
        <strong>{adviceFor(failure).title}</strong>
        {!isExplained && <Advice failure={failure} />}
      </div>
      {corner}
    </div>
  );
}

function Advice({ failure }: { failure: Failure }) {
  const { next, remedies } = adviceFor(failure);
  return (
    <>
      <p>{next.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</p>
      {!failure.code.endsWith("_CANCELLED") && (
        <p class="detail" lang="en">
          {failure.message} <code>{failure.code}</code>
        </p>
      )}
      {remedies.length > 0 && (
        <div class="actions">
          {remedies.map((type) => (
            <button onClick={() => tellWorker({ type })}>{t(`do_${type}`)}</button>
          ))}
        </div>
      )}
    </>
  );
}
