import type { Copy } from "../../../shared/popup.ts";
import { t } from "../text.ts";
import type { Report } from "./report.ts";

/** All of a report. Each part keeps its status, so that it is not taken for more than it is. */
export function plainTextOf(report: Report): string {
  const { status, readings, notes, transcripts, tables, items, warnings } = report;
  const claims = items.map(({ tone, text, tags, hint }) =>
    [
      `- [${t(`claims_${tone}`)}]`,
      text,
      ...tags.map((tag) => `(${tag})`),
      ...(hint ? [hint] : []),
    ].join(" "),
  );
  const parts = [
    readings.length === 0 && `[${t(`claims_${status}`)}]`,
    // A code block or a table has to begin its line.
    ...readings.map((text) => `[${t(`claims_${status}`)}]${/\n/.test(text) ? "\n" : " "}${text}`),
    ...transcripts.map(({ name, lines }) => titled(name, lines.map(marked).join("\n"))),
    ...tables.map(({ name, rows }) => titled(name, markdownOf(rows.map((row) => row.map(marked))))),
    claims.join("\n"),
    ...notes.map((text) => titled(`[${t("claims_needs_arbitration")}]`, text)),
    warnings.map((text) => `! ${text}`).join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

const marked = ({ text, is_doubtful }: Copy) => (is_doubtful ? `${text} [?]` : text);

const titled = (title: string | undefined, text: string) => (title ? `${title}\n${text}` : text);

function markdownOf([header = [], ...body]: string[][]): string {
  const line = (row: string[]) =>
    `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...body].map(line).join("\n");
}
