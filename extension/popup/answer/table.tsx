import { t } from "../text.ts";
import { CopyButton } from "./copy-button.tsx";
import { csvOf } from "./csv.ts";

/** The first row is the header. */
export function Table({ rows }: { rows: string[][] }) {
  const [header = [], ...body] = rows;
  return (
    <div class="copyable">
      <div class="table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {header.map((cell) => (
                <th>{cell}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {body.map((row) => (
              <tr>
                {row.map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="actions">
        <CopyButton isWorded label={t("copy_csv")} text={() => csvOf(rows)} />
        <button onClick={() => save(csvOf(rows))}>{t("save_csv")}</button>
      </div>
    </div>
  );
}

/** Without the byte order mark, Excel reads the file in the system's old encoding. */
function save(csv: string): void {
  const href = URL.createObjectURL(new Blob(["\uFEFF", csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "table.csv" }).click();
  URL.revokeObjectURL(href);
}
