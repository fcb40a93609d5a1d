import { useState } from "react";
import * as z from "zod/mini";
import { attachment, type Attachment } from "../../shared/dsh.ts";
import { useLoaded, type Host } from "./host.ts";

/** A call that has not ended has only its arguments. */
interface Call {
  argsRaw?: string;
  call?: { argsRaw: string } | null;
  content?: readonly { text?: string }[];
  isError?: boolean;
  meta?: unknown;
}

const shown = z.object({ pictures: z.array(attachment) });

export function ToolRow({ toolName, block, ...host }: Host & { toolName: string; block: Call }) {
  const args = block.call?.argsRaw ?? block.argsRaw;
  const state = !block.content ? "running" : block.isError ? "failed" : undefined;
  return (
    <div className="dsv-call">
      <details>
        <summary>
          <b>{toolName}</b>
          {state && <span className={block.isError ? "dsv-problem" : ""}>{host.t(state)}</span>}
          <span>{args?.slice(0, 200)}</span>
        </summary>
        <pre>{args}</pre>
        {block.content && <pre>{block.content.map(({ text }) => text).join("\n")}</pre>}
      </details>
      {shown.safeParse(block.meta).data?.pictures.map((image, index) => (
        <Picture key={index} image={image} {...host} />
      ))}
    </div>
  );
}

function Picture({ image, ask, t }: Host & { image: Attachment }) {
  const [isLarge, setLarge] = useState(false);
  const { value, problem } = useLoaded(() => ask("picture", image, z.string()), image.attachmentId);
  if (problem) return <p className="dsv-problem">{problem}</p>;
  if (!value) return null;
  return (
    <button
      type="button"
      title={t("enlarge")}
      aria-pressed={isLarge}
      onClick={() => setLarge(!isLarge)}
    >
      <img src={`data:${image.mediaType};base64,${value}`} alt={image.name} />
    </button>
  );
}
