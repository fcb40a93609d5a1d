import { useState } from "react";
import { cardSettings, routeLists, type CardSettings } from "../../shared/dsh.ts";
import { problemOf, useLoaded, type Host } from "./host.ts";
import { Routes } from "./routes.tsx";
import { Status } from "./status.tsx";

export function Card(host: Host) {
  const [round, setRound] = useState(0);
  const { value, problem } = useLoaded(() => host.ask("settings", null, cardSettings), round);
  const reload = () => setRound(round + 1);
  return (
    <div className="dsv-card">
      {problem && (
        <section>
          <p className="dsv-problem" role="alert">
            {problem}
          </p>
          <button type="button" onClick={reload}>
            {host.t("checkAgain")}
          </button>
        </section>
      )}
      {value && <Form {...host} first={value} onDiscard={reload} />}
    </div>
  );
}

/** Nothing is written until Save. */
function Form({
  first,
  onDiscard,
  ...host
}: Host & { first: CardSettings; onDiscard: () => void }) {
  const { ask, t } = host;
  const [draft, setDraft] = useState(first);
  const [state, setState] = useState<"read" | "edited" | "saving" | "saved">("read");
  const [problem, setProblem] = useState("");
  const { gui, routes } = draft;

  function edit(changed: Partial<CardSettings>) {
    setDraft({ ...draft, ...changed });
    setState("edited");
  }

  async function save() {
    setState("saving");
    setProblem("");
    const hosts = gui.allowed_hosts?.filter(Boolean);
    try {
      setDraft(
        await ask("save", { ...draft, gui: { ...gui, allowed_hosts: hosts } }, cardSettings),
      );
      setState("saved");
    } catch (error) {
      setProblem(problemOf(error));
      setState("edited");
    }
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      <Status {...host} revision={draft.revision} />
      <p>{t("about")}</p>
      <fieldset disabled={state === "saving"}>
        {routeLists.map((list) => (
          <Routes
            key={list}
            list={list}
            rows={routes[list]}
            t={t}
            onChange={(rows) => edit({ routes: { ...routes, [list]: rows } })}
          />
        ))}
        <AgentBrowser
          gui={gui}
          t={t}
          onChange={(changed) => edit({ gui: { ...gui, ...changed } })}
        />
      </fieldset>
      <footer className="dsv-actions">
        <span role="alert" className={problem ? "dsv-problem" : "dsv-fine"}>
          {problem || (state === "saved" && t("saved"))}
        </span>
        <button type="button" disabled={state !== "edited"} onClick={onDiscard}>
          {t("discard")}
        </button>
        <button type="submit" disabled={state !== "edited"}>
          {t("save")}
        </button>
      </footer>
    </form>
  );
}

type Gui = CardSettings["gui"];

function AgentBrowser({
  gui,
  onChange,
  t,
}: Pick<Host, "t"> & { gui: Gui; onChange: (changed: Partial<Gui>) => void }) {
  const { enabled, allowed_hosts: hosts, max_steps } = gui;
  return (
    <section>
      <h3>{t("gui")}</h3>
      <label className="dsv-switch">
        <input
          type="checkbox"
          checked={enabled}
          onChange={({ target }) => onChange({ enabled: target.checked })}
        />
        {t("guiEnabled")}
      </label>
      {enabled && (
        <>
          <label className="dsv-switch">
            <input
              type="checkbox"
              checked={hosts !== undefined}
              onChange={({ target }) =>
                onChange({ allowed_hosts: target.checked ? [] : undefined })
              }
            />
            {t("onlyHosts")}
          </label>
          {hosts && (
            <input
              aria-label={t("onlyHosts")}
              placeholder="example.com *.example.org localhost:3000"
              value={hosts.join(" ")}
              onChange={({ target }) => onChange({ allowed_hosts: target.value.split(/[\s,，]+/) })}
            />
          )}
          <label>
            {t("maxSteps")}
            <input
              type="number"
              required
              min={1}
              value={max_steps || ""}
              onChange={({ target }) => onChange({ max_steps: Number(target.value) })}
            />
          </label>
        </>
      )}
    </section>
  );
}
