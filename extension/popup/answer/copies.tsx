// Text that was copied out of an image: a transcript or a table.
import type { Copy } from "../../../shared/popup.ts";
import { t } from "../text.ts";
import { CopyButton } from "./copy-button.tsx";
import { csvOf } from "./csv.ts";

export function Transcript({ name, lines }: { name?: string; lines: Copy[] }) {
  if (lines.length === 0) return null;
  const text = () => lines.map((line) => line.text).join("\n");
  return (
    <div class="copyable transcript">
      {name && <h3>{name}</h3>}
      <pre tabIndex={0}>{lines.map((line) => [highlighted(line), "\n"])}</pre>
      <div class="actions">
        <CopyButton isWorded label={t("copy_text")} text={text} />
        <Doubt copies={lines} />
      </div>
    </div>
  );
}

/** The first row is the header. */
export function Table({ name, rows }: { name?: string; rows: Copy[][] }) {
  const [header = [], ...body] = rows;
  const csv = () => csvOf(rows.map((row) => row.map(({ text }) => text)));
  return (
    <div class="copyable">
      {name && <h3>{name}</h3>}
      <div class="table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {header.map((cell) => (
                <th>{highlighted(cell)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {body.map((row) => (
              <tr>
                {row.map((cell) => (
                  <td>{highlighted(cell)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="actions">
        <CopyButton isWorded label={t("copy_csv")} text={csv} />
        <button onClick={() => save(csv())}>{t("save_csv")}</button>
        <Doubt copies={rows.flat()} />
      </div>
    </div>
  );
}

const highlighted = ({ text, is_doubtful }: Copy) =>
  is_doubtful ? <mark>{text || " ? "}</mark> : text;

function Doubt({ copies }: { copies: Copy[] }) {
  return copies.some(({ is_doubtful }) => is_doubtful) && <p class="detail">{t("doubtful")}</p>;
}

/** Without the byte order mark, Excel reads the file in the system's old encoding. */
function save(csv: string): void {
  const href = URL.createObjectURL(new Blob(["\uFEFF", csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "table.csv" }).click();
  URL.revokeObjectURL(href);
}
