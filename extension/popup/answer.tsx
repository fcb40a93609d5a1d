// The model's words are only ever children of an element, so markup in them stays text.
import { useEffect, useState } from "preact/hooks";
import { claimStatus, type ClaimStatus, type Shown } from "../../shared/popup.ts";
import { Figure, type Mark } from "./figure.tsx";
import { Icon, IconButton, type IconName } from "./icon.tsx";
import { t } from "./text.ts";

const icons: Record<ClaimStatus, IconName> = {
  confirmed: "check",
  needs_arbitration: "once",
  unresolved: "open",
  rejected: "close",
};

interface Props {
  result: Shown;
  images: File[];
  /** A follow-up shows an image again only to draw on it. */
  isFirst: boolean;
}

export function Answer({ result, images, isFirst }: Props) {
  const { answer, answer_status: status, media, warnings } = result;
  const [active, setActive] = useState<number>();
  const claims = numberClaims(result);

  return (
    <>
      <div class={`answer ${status}`}>
        <div class="heading">
          <span class="pill">
            <Icon name={icons[status]} />
            {t(`claims_${status}`)}
          </span>
          <span class="detail">{t(`meaning_${status}`)}</span>
          <CopyButton text={asPlainText(result, claims)} />
        </div>
        <p role="status">{answer}</p>
      </div>
      {warnings.map(({ message }) => (
        <div class="card caution" lang="en">
          <Icon name="alert" />
          <p>{message}</p>
        </div>
      ))}
      {media.map((medium, index) => {
        const marks = claims.filter(
          ({ number, media_id }) => number && media_id === medium.media_id,
        );
        const image = images[index];
        if (!image || (!isFirst && marks.length === 0)) return null;
        const caption = media.length > 1 ? medium.media_id : undefined;
        return <Figure image={image} caption={caption} drawing={{ ...medium, marks, active }} />;
      })}
      {claimStatus.options.map((group) => {
        const members = claims.filter((claim) => claim.status === group);
        if (members.length === 0) return null;
        return (
          <section class={`claims ${group}`} aria-label={t(`claims_${group}`)}>
            <h3>
              {t(`claims_${group}`)} <span class="detail">{members.length}</span>
            </h3>
            <ul>
              {members.map((claim) => (
                <Claim claim={claim} namesImage={media.length > 1} onPoint={setActive} />
              ))}
            </ul>
          </section>
        );
      })}
      {result.trimmed && (
        <p class="detail">
          {t("trimmed")} <code>{`ds-vision result '{"job_id":"${result.run_id}"}'`}</code>
        </p>
      )}
      <details>
        <summary>{t("full_text", result.sends)}</summary>
        <pre>{result.final_text}</pre>
      </details>
    </>
  );
}

/** In the order shown. Only a claim that is drawn has a number, and a rejected one is not drawn. */
function numberClaims({ claims }: Shown): Mark[] {
  let count = 0;
  return claimStatus.options
    .flatMap((group) => claims.filter(({ status }) => status === group))
    .map((claim) => {
      const isPlaced = claim.media_id && claim.boxes.length + claim.points.length > 0;
      return { ...claim, number: isPlaced && claim.status !== "rejected" ? ++count : undefined };
    });
}

interface ClaimProps {
  claim: Mark;
  namesImage: boolean;
  onPoint: (number: number | undefined) => void;
}

function Claim({ claim, namesImage, onPoint }: ClaimProps) {
  const { number, statement, status, evidence_state: state, media_id, next_check } = claim;
  const [enter, leave] = [() => onPoint(number), () => onPoint(undefined)];
  const notes = [namesImage && media_id, state !== "visible_fact" && t(`state_${state}`)];
  return (
    <li
      tabIndex={number ? 0 : undefined}
      onPointerEnter={enter}
      onPointerLeave={leave}
      onFocus={enter}
      onBlur={leave}
    >
      {number ? <span class="number">{number}</span> : <Icon name={icons[status]} />}
      <div>
        <p>
          <span class="statement">{statement}</span>
          {notes.map((note) => note && <span class="tag">{note}</span>)}
        </p>
        {next_check && status === "unresolved" && <p class="detail">{next_check}</p>}
      </div>
    </li>
  );
}

/** Each line keeps its status, so that a pasted claim is not taken for more than it is. */
function asPlainText({ answer, answer_status, warnings }: Shown, claims: Mark[]): string {
  const lines = claims.map(({ status, statement }) => `- [${t(`claims_${status}`)}] ${statement}`);
  const cautions = warnings.map(({ message }) => `! ${message}`);
  return [`[${t(`claims_${answer_status}`)}] ${answer}`, ...lines, ...cautions].join("\n");
}

function CopyButton({ text }: { text: string }) {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [isCopied]);
  return (
    <IconButton
      icon={isCopied ? "check" : "copy"}
      label={t(isCopied ? "copied" : "copy")}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
    />
  );
}
