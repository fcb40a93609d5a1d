import { useRef, useState } from "preact/hooks";
import { scenario } from "../../shared/popup.ts";
import { tellWorker, useCell, useObjectUrl } from "./hooks.ts";
import { Icon, IconButton } from "./icon.tsx";
import type { Intake } from "./intake.ts";
import { QuestionBox } from "./question-box.tsx";
import { draftSettings, draftText, type Settings } from "./store.ts";
import { t } from "./text.ts";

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
  const submit = (event: Event) => {
    event.preventDefault();
    setTried(Boolean(lack));
    intake.forgetProblems();
    if (!lack) tellWorker({ type: "ask", question, settings });
  };

  return (
    <form class="composer" onSubmit={submit}>
      <Tray intake={intake} isDragging={isDragging} />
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
    </form>
  );
}

function Tray({ intake, isDragging }: Omit<Props, "hasFocus">) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div class={`tray ${isDragging ? "dragging" : ""}`}>
      {intake.images.length === 0 ? (
        <p>
          <Icon name="image" />
          {t("drop_hint")}
        </p>
      ) : (
        <ul>
          {intake.images.map((image, index) => (
            <li>
              <Thumbnail image={image} alt={image.name} />
              <IconButton
                icon="close"
                label={t("remove_image", image.name)}
                onClick={() => intake.remove(index)}
              />
            </li>
          ))}
        </ul>
      )}
      <div class="actions">
        <button type="button" onClick={() => picker.current?.click()}>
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

export function Thumbnail({ image, alt }: { image: File; alt: string }) {
  return <img class="thumbnail" src={useObjectUrl(image)} alt={alt} title={alt} loading="lazy" />;
}
