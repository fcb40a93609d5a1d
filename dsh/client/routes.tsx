import type { RouteList, RouteRow } from "../../shared/dsh.ts";
import type { Host } from "./host.ts";

const blank: RouteRow = {
  browser: false,
  model: "",
  base_url: "",
  form: "",
  hasKey: false,
  key: "",
};
const protocols = ["chat-completions", "responses"];
/** The first is the default. A route that generates has no choice. */
const forms: Partial<Record<RouteList, string[]>> = {
  generate: [],
  edit: ["multipart", "json", "generations"],
};

interface Props extends Pick<Host, "t"> {
  list: RouteList;
  rows: RouteRow[];
  onChange: (rows: RouteRow[]) => void;
}

/** One list of routes, which are tried from the top. */
export function Routes({ list, rows, onChange, t }: Props) {
  const canUseWindow = !forms[list] && !rows.some(({ browser }) => browser);
  const add = (row: RouteRow) => onChange([...rows, row]);
  return (
    <section aria-label={t(list)}>
      <header>
        <h3>{t(list)}</h3>
        {canUseWindow && (
          <button type="button" onClick={() => add({ ...blank, browser: true })}>
            {t("addWindow")}
          </button>
        )}
        <button type="button" onClick={() => add(blank)}>
          {t("addApi")}
        </button>
      </header>
      {rows.length === 0 && <p>{t(`${list}Empty`)}</p>}
      {rows.map((row, index) => (
        <div className="dsv-route" key={index}>
          {row.browser ? (
            <b>{t("window")}</b>
          ) : (
            <Fields
              row={row}
              choices={forms[list] ?? protocols}
              t={t}
              onChange={(changed) => onChange(rows.with(index, { ...row, ...changed }))}
            />
          )}
          <footer>
            {index > 0 && (
              <button
                type="button"
                onClick={() => onChange(rows.toSpliced(index - 1, 2, row, rows[index - 1]!))}
              >
                {t("moveUp")}
              </button>
            )}
            <button type="button" onClick={() => onChange(rows.toSpliced(index, 1))}>
              {t("remove")}
            </button>
          </footer>
        </div>
      ))}
    </section>
  );
}

function Fields({
  row,
  choices,
  onChange,
  t,
}: Pick<Host, "t"> & {
  row: RouteRow;
  choices: string[];
  onChange: (changed: Partial<RouteRow>) => void;
}) {
  const bound = (field: "base_url" | "model" | "key" | "form") => ({
    value: row[field],
    onChange: ({ target }: { target: { value: string } }) => onChange({ [field]: target.value }),
  });
  return (
    <>
      <label>
        {t("address")}
        <input type="url" required placeholder="https://…/v1" {...bound("base_url")} />
      </label>
      <label>
        {t("model")}
        <input required spellCheck={false} {...bound("model")} />
      </label>
      <label>
        {t("key")}
        <input
          type="password"
          autoComplete="new-password"
          placeholder={t(row.hasKey ? "keySaved" : "noKey")}
          {...bound("key")}
        />
      </label>
      {choices.length > 0 && (
        <label>
          {t("form")}
          <select {...bound("form")} value={row.form || choices[0]}>
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}
