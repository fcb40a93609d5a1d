import { useState } from "react";
import { textOf } from "../wire.ts";
import { Thumbnail } from "./chips.tsx";
import { cx, hooks } from "./look.ts";
import { Markdown } from "./markdown.tsx";
import { Box, Button, Icon, IconButton, Span } from "./parts.tsx";
import { type Row, settings, state, t, update } from "./store.ts";
import { continueAnswer } from "./turn.ts";

const keyAttribute = ({ key }: Row) => hooks({ "data-virtual-list-item-key": key });

function EditBox({ row }: { row: Row }) {
  const close = () => update(row, { editing: false });
  return (
    <Box is="ds-textarea">
      <textarea rows={2} defaultValue={textOf(row.message, "REQUEST")} />
      <Button kind="outlinedNeutral outlined capsule s" label={t("cancel")} onClick={close} />
    </Box>
  );
}

export function UserRow({ row }: { row: Row }) {
  const isFirst = row === state.view.rows[0];
  const editing = row.editing ?? (isFirst && settings.editBox);
  const files = row.message.fragments.flatMap((fragment) => fragment.files ?? []);
  return (
    <div
      className={cx("_9663006", isFirst && "_2c189bc", editing && "_3111eee")}
      {...keyAttribute(row)}
    >
      <Box is="d29f3d7d ds-message _63c77b1">
        {files.length > 0 && (
          <Box is="_75e1990 _5cadb25">
            {files.map((file) => (
              <Box is="d5fa3d1b _183e647" role="button" key={file.id}>
                <Thumbnail name={file.file_name} source={file.signed_path} />
              </Box>
            ))}
          </Box>
        )}
        {editing ? (
          <EditBox row={row} />
        ) : (
          <Box is="fbb737a4">
            <Box is="ds-collapsible-text">
              <div>
                <span>{textOf(row.message, "REQUEST")}</span>
              </div>
            </Box>
          </Box>
        )}
        {row.hint && (
          <Button kind="warning filled circle xs" is="a3b9bd76 _76a2310" onClick={row.retry} />
        )}
      </Box>
      <Box is="_11d6b3a">
        {row.hint && (
          <Box is="_60a11b2">
            <Span is="_1ce76f5">{row.hint}</Span>
          </Box>
        )}
        <Box is="_425ea0b">
          <Box is="ds-flex _78e0558 _0bbda35">
            <IconButton name="copy" />
            <IconButton name="edit" is="d4910adc" onClick={() => update(row, { editing: true })} />
          </Box>
        </Box>
      </Box>
    </div>
  );
}

function Thinking({ row: { message } }: { row: Row }) {
  const [collapsed, setCollapsed] = useState(settings.thinkingCollapsed);
  const seconds = message.fragments.find(({ type }) => type === "THINK")?.elapsed_secs;
  const running = !seconds && message.status === "WIP";
  const outcome = seconds ? t("thought", String(Math.ceil(seconds))) : t("stopped");
  return (
    <Box is="_74c0879">
      <Box is="_245c867 _34a54ec" onClick={() => setCollapsed(!collapsed)}>
        <Box is="_5ab5d64">
          <Icon name="thought" is="_970ac5e" />
          <Span is="_5255ff8 _4d41763">
            {running ? t("thinking") : outcome}
            {running && <Span is="e4b3a110">{t("thinking")}</Span>}
          </Span>
          <Icon name="down" />
        </Box>
      </Box>
      {!collapsed && (
        <Box is="e1675d8b ds-think-content _767406f">
          <Markdown text={textOf(message, "THINK")} />
        </Box>
      )}
    </Box>
  );
}

function ActionBar({ row, canContinue }: { row: Row; canContinue: boolean }) {
  return (
    <Box is="ds-flex _0a3d93b">
      <Box is="ds-flex _965abe9 _54866f7">
        {(["copy", "regenerate", "like", "dislike"] as const).map((name) => (
          <IconButton name={name} key={name} />
        ))}
        <IconButton name="readAloud" aria-label={t("readAloud")} />
        <IconButton name="share" />
      </Box>
      <div style={{ flex: 1 }} />
      {canContinue && (
        <Box is="_8e85838">
          {row.hint && <Span is="_9d4b04d">{row.hint}</Span>}
          <Button
            kind="outlinedNeutral outlined capsule s icon-relative-m min-width"
            is="_6eef0b0"
            label={t("continue")}
            onClick={(event) => event.isTrusted && continueAnswer()}
          />
        </Box>
      )}
    </Box>
  );
}

export function AssistantRow({ row }: { row: Row }) {
  const { message } = row;
  const isLast = row === state.view.rows.at(-1);
  const ended = message.status !== "WIP" && (!isLast || state.view.phase === "idle");
  const answer = textOf(message, "RESPONSE", "TEMPLATE_RESPONSE");
  const tip = textOf(message, "TIP");
  const answerClass =
    settings.generation === "G2" ? undefined : "ds-assistant-message-main-content";
  return (
    <div
      className={cx("_4f9bf79", isLast && "d7dc56a8", ended && "_43c05b5")}
      {...keyAttribute(row)}
    >
      <Box is="ds-message _63c77b1">
        {textOf(message, "THINK") && <Thinking row={row} />}
        {answer && <Markdown text={answer} is={answerClass} />}
        {ended && tip && <Box is="answer-tip">{tip}</Box>}
      </Box>
      {ended && <ActionBar row={row} canContinue={isLast && message.status === "INCOMPLETE"} />}
    </div>
  );
}
