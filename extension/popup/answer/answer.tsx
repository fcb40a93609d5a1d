import { useMemo } from "preact/hooks";
import type { Findings, Shown } from "../../../shared/popup.ts";
import { Icon } from "../icon.tsx";
import type { Tool } from "../store.ts";
import { t } from "../text.ts";
import { CopyButton } from "./copy-button.tsx";
import { Evidence, toneIcons } from "./evidence.tsx";
import { Markdown } from "./markdown.tsx";
import { plainTextOf } from "./plain-text.ts";
import { reportOf } from "./report.ts";
import { Table, Transcript } from "./copies.tsx";

interface Props {
  result: Findings | Shown;
  images: File[];
  tool?: Tool;
  isFirst: boolean;
}

export function Answer({ result, images, tool, isFirst }: Props) {
  const report = useMemo(() => reportOf(result, images), [result, images]);
  const { status, readings, warnings, transcripts, tables, notes } = report;
  return (
    <>
      <div class={`answer ${status}`}>
        <div class="heading">
          <span class="pill">
            <Icon name={toneIcons[status]} />
            {t(`claims_${status}`)}
          </span>
          <span class="detail">{t(`meaning_${status}`)}</span>
          <CopyButton label={t("copy")} text={() => plainTextOf(report)} />
        </div>
        {(tool ? [outcomeOf(tool, result)] : readings).map((text) => (
          <div class="prose" role="status">
            <Markdown text={text} />
          </div>
        ))}
      </div>
      {warnings.map((text) => (
        <div class="card caution">
          <Icon name="alert" />
          <p>{text}</p>
        </div>
      ))}
      {transcripts.map((transcript) => (
        <Transcript {...transcript} />
      ))}
      {tables.map((table) => (
        <Table {...table} />
      ))}
      {notes.map((text, index) => (
        <details class="note" open={index === 0}>
          <summary>{t(index === 0 ? "note" : "note_other")}</summary>
          <div class="prose">
            <Markdown text={text} />
          </div>
        </details>
      ))}
      <Evidence report={report} isFirst={isFirst} />
      {"answer" in result ? (
        <FullText result={result} />
      ) : (
        result.trimmed && <p class="detail">{t("trimmed_measured")}</p>
      )}
    </>
  );
}

/** What stands where a model's answer would. */
export function outcomeOf(tool: Tool, { transcripts, changes }: Findings): string {
  const count = tool === "text" ? transcripts.flatMap(({ lines }) => lines).length : changes.length;
  return count > 0 ? t(`found_${tool}`, count) : t(`found_no_${tool}`);
}

function FullText({ result }: { result: Shown }) {
  const { trimmed, run_id, sends, replies, final_text } = result;
  return (
    <>
      {trimmed && (
        <p class="detail">
          {t("trimmed")} <code>{`ds-vision result '{"job_id":"${run_id}"}'`}</code>
        </p>
      )}
      <details>
        <summary>{t("full_text", sends)}</summary>
        {(replies.length > 0 ? replies : [final_text]).map((text) => (
          <pre>{text}</pre>
        ))}
      </details>
    </>
  );
}
