import { useState } from "preact/hooks";
import { scenario } from "../../shared/popup.ts";
import { tellWorker, useCell } from "./hooks.ts";
import type { Intake } from "./intake.ts";
import { isTooLong, QuestionBox } from "./question-box.tsx";
import { draftSettings, draftText, type Settings, type Tool } from "./store.ts";
import { t } from "./text.ts";
import { Offer, Tray } from "./tray.tsx";

interface Props {
  intake: Intake;
  isDragging: boolean;
  hasFocus: boolean;
}

export function Composer({ intake, isDragging, hasFocus }: Props) {
  const [text, setText] = useCell(draftText);
  const [settings, setSettings] = useCell(draftSettings);
  const [hasTried, setTried] = useState(false);
  if (text === undefined || !settings) return null;

  const question = text.trim();
  const lack = intake.images.length === 0 ? t("need_image") : !question && t("need_question");
  const problems = intake.problems.length > 0 ? intake.problems : hasTried && lack ? [lack] : [];
  const change = (part: Partial<Settings>) => setSettings({ ...settings, ...part });
  const submit = async (event: Event) => {
    event.preventDefault();
    const images = await intake.settled();
    const isWhole = Boolean(images?.length && question);
    setTried(!isWhole);
    if (!isWhole || isTooLong(question)) return;
    intake.setOffer(undefined);
    tellWorker({ type: "ask", question, settings });
  };

  return (
    <form class="composer" onSubmit={(event) => void submit(event)}>
      <Tray intake={intake} isDragging={isDragging} />
      <Offer intake={intake} />
      {problems.map((problem) => (
        <p class="refusal" role="alert">
          {problem}
        </p>
      ))}
      <QuestionBox
        label={t("question")}
        placeholder={t("question_hint")}
        value={text}
        hasFocus={hasFocus}
        onChange={setText}
      />
      {intake.images.length > 1 && (
        <label class="tick">
          <input
            type="checkbox"
            checked={settings.compare}
            onChange={({ currentTarget }) => change({ compare: currentTarget.checked })}
          />
          {t("compare")}
        </label>
      )}
      <div class="choices">
        <select
          aria-label={t("scenario")}
          title={t("scenario")}
          value={settings.scenario}
          onChange={({ currentTarget }) =>
            change({ scenario: scenario.parse(currentTarget.value) })
          }
        >
          {scenario.options.map((name) => (
            <option value={name}>{t(`scenario_${name}`)}</option>
          ))}
        </select>
        <div class="switch" role="radiogroup" aria-label={t("mode")} aria-describedby="cost">
          {[false, true].map((verified) => (
            <label>
              <input
                type="radio"
                name="mode"
                checked={settings.verified === verified}
                onChange={() => change({ verified })}
              />
              {t(verified ? "mode_verified" : "mode_quick")}
            </label>
          ))}
        </div>
        <button class="primary">{t("ask")}</button>
      </div>
      <p class="detail" id="cost">
        {t(settings.verified ? "mode_verified_hint" : "mode_quick_hint")}
      </p>
      {intake.images.length > 0 && (
        <div class="actions tools">
          <span class="detail">{t("tools")}</span>
          <ToolButton tool="text" />
          {intake.images.length === 2 && <ToolButton tool="diff" />}
        </div>
      )}
    </form>
  );
}

function ToolButton({ tool }: { tool: Tool }) {
  return (
    <button type="button" onClick={() => tellWorker({ type: "measure", tool })}>
      {t(`tool_${tool}`)}
    </button>
  );
}
