import { cx } from "./look.ts";
import { Box, Icon, Spinner } from "./parts.tsx";
import { type Chip, state, t } from "./store.ts";
import { removeChip, upload } from "./uploads.ts";

export function Thumbnail({ name, source }: { name: string; source?: string }) {
  return (
    <Box is="cc804671 _2571442">
      <img alt={name} src={source} className={cx("_9f130b7")} decoding="async" />
    </Box>
  );
}

function RemoveButton({ chip, is }: { chip: Chip; is: string }) {
  return (
    <Box
      is={is}
      tabIndex={0}
      onClick={(event) => {
        event.stopPropagation();
        removeChip(chip);
      }}
    >
      <Icon name="remove" />
    </Box>
  );
}

function ImageChip({ chip }: { chip: Chip }) {
  const refused = chip.problem === "fileRefused";
  const unaudited = chip.state === "ready" && chip.record?.audit_result === "unknown";
  return (
    <div
      className={cx("d5fa3d1b _183e647", chip.state === "fatal" && "b909beb4")}
      role="button"
      onClick={() => void (chip.state === "retryable" && upload(chip))}
    >
      {unaudited && <Box is="_660dfb3" />}
      {!unaudited && !refused && <Thumbnail name={chip.file.name} source={chip.preview} />}
      <Box is="fb3b3771" style={{ opacity: chip.state === "loading" ? 1 : 0 }}>
        <Box is="b2a4d1af _04c868b">
          <Box is="f8553f18">
            <Spinner />
          </Box>
        </Box>
      </Box>
      {chip.problem && (
        <div className={cx("f90eff51", refused && "_998ee7b")}>
          <Box is="_35cbed9">{t(chip.problem)}</Box>
        </div>
      )}
      <RemoveButton chip={chip} is="c8b3f8a6" />
    </div>
  );
}

function DocumentChip({ chip }: { chip: Chip }) {
  const { name, size } = chip.file;
  const facts = `${name.split(".").at(-1)?.toUpperCase()} ${(size / 1024).toFixed(2)}KB`;
  return (
    <Box is="_25c7358 cd314545">
      <Box is="e70accd6">{name}</Box>
      <Box is="_7103a25 _078ccb5">{chip.problem ? t(chip.problem) : facts}</Box>
      <RemoveButton chip={chip} is="_8402d8c" />
    </Box>
  );
}

export function Chips() {
  return (
    <Box is="_75e1990">
      {state.view.chips.map((chip) => {
        const isImage = /\.(png|jpe?g|webp|gif)$/i.test(chip.file.name);
        return (
          <Box is="ds-animated-size-item" key={chip.key}>
            {isImage ? <ImageChip chip={chip} /> : <DocumentChip chip={chip} />}
          </Box>
        );
      })}
    </Box>
  );
}
