import { useState } from "react";
import { linkStatus } from "../../shared/dsh.ts";
import { useLoaded, type Host } from "./host.ts";
import { isText } from "./texts.ts";

/** Each link from here to the model, checked live. `revision` is that of the saved settings. */
export function Status({ ask, t, revision }: Host & { revision: string }) {
  const [round, setRound] = useState(0);
  const { value, problem } = useLoaded(() => ask("status", null, linkStatus), revision + round);
  const state = !value ? "checking" : value.checks.every(({ ok }) => ok) ? "ready" : "notReady";
  return (
    <section>
      <header>
        <h3 role="status">{t(problem ? "notReady" : state)}</h3>
        <button type="button" onClick={() => setRound(round + 1)}>
          {t("checkAgain")}
        </button>
      </header>
      {problem && <p className="dsv-problem">{problem}</p>}
      <ul>
        {value?.checks.map(({ name, ok, message, manual_action }) => (
          <li key={name} className={ok ? "dsv-fine" : "dsv-problem"} title={message}>
            {ok ? "✓" : "✗"} {isText(name) ? t(name) : name}
            {!ok && (
              <p>
                {message} {manual_action}
              </p>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
