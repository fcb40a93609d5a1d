import { t } from "../text.ts";
import type { Report } from "./report.ts";

/** All of a report. Each part keeps its status, so that it is not taken for more than it is. */
export function plainTextOf(report: Report): string {
  const { status, readings, notes, transcripts, tables, items, warnings } = report;
  const claims = items.map(({ tone, text, tags }) =>
    [`- [${t(`claims_${tone}`)}]`, text, ...tags.map((tag) => `(${tag})`)].join(" "),
  );
  const parts = [
    // A code block or a table has to begin its line.
    ...readings.map((text) => `[${t(`claims_${status}`)}]${/\n/.test(text) ? "\n" : " "}${text}`),
    ...transcripts.map(({ name, lines }) => titled(name, textOf(lines))),
    ...tables.map(({ name, rows }) => titled(name, markdownOf(rows))),
    claims.join("\n"),
    ...notes.map((text) => titled(`[${t("claims_needs_arbitration")}]`, text)),
    warnings.map((text) => `! ${text}`).join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

export const textOf = (lines: { text: string }[]) => lines.map(({ text }) => text).join("\n");

const titled = (title: string | undefined, text: string) => (title ? `${title}\n${text}` : text);

function markdownOf([header = [], ...body]: string[][]): string {
  const line = (row: string[]) =>
    `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...body].map(line).join("\n");
}
