import { useEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "../icon.tsx";
import { Figures } from "../picture/figure.tsx";
import { t } from "../text.ts";
import { Markdown } from "./markdown.tsx";
import type { Item, Report } from "./report.ts";

export const toneIcons: Record<Item["tone"], IconName> = {
  confirmed: "check",
  needs_arbitration: "once",
  unresolved: "open",
  rejected: "close",
  measured: "changes",
};

/** More numbers than this hide a small picture. */
const mostNumbers = 12;

/** The images, which stay in view while the claims and changes go by below them. */
export function Evidence({ report, isFirst }: { report: Report; isFirst: boolean }) {
  const { items, pictures } = report;
  const [pointed, setPointed] = useState<number>();
  const [focused, setFocused] = useState<number>();
  const { list, inView } = useNumbersInView(report);
  // A follow-up shows the images again only to draw on them.
  const hasFigures = isFirst || items.some(({ number }) => number);
  return (
    <div class="evidence" ref={list}>
      {hasFigures && <Figures pictures={pictures} active={pointed ?? focused} only={inView} />}
      {[...Map.groupBy(items, ({ tone }) => tone)].map(([tone, members]) => (
        <section class={`claims ${tone}`} aria-label={t(`claims_${tone}`)}>
          <h3>
            {t(`claims_${tone}`)} <span class="detail">{members.length}</span>
          </h3>
          <ul>
            {members.map(({ number, text, tags, hint }) => (
              <li
                data-number={number}
                tabIndex={number ? 0 : undefined}
                onPointerEnter={() => setPointed(number)}
                onPointerLeave={() => setPointed(undefined)}
                onFocus={() => (setFocused(number), setPointed(undefined))}
                onBlur={() => setFocused(undefined)}
              >
                {number ? <span class="number">{number}</span> : <Icon name={toneIcons[tone]} />}
                <div>
                  <span class="statement">
                    {text.includes("\n") ? text : <Markdown text={text} />}
                  </span>
                  {tags.map((tag) => (
                    <span class="tag">{tag}</span>
                  ))}
                  {hint && <p class="detail">{hint}</p>}
                </div>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

/** Of a crowded report, the numbers whose lines are on the screen, or until then the first few. */
function useNumbersInView({ pictures }: Report) {
  const list = useRef<HTMLDivElement>(null);
  const [inView, setInView] = useState([1, 2, 3]);
  const isCrowded = pictures.some(({ marks }) => marks.length > mostNumbers);
  useEffect(() => {
    if (!isCrowded) return undefined;
    const seen = new Set<number>();
    const lines = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        seen[isIntersecting ? "add" : "delete"](Number(target.getAttribute("data-number")));
      }
      if (seen.size > 0) setInView([...seen]);
    });
    for (const line of list.current?.querySelectorAll("[data-number]") ?? []) lines.observe(line);
    return () => lines.disconnect();
  }, [pictures]);
  return { list, inView: isCrowded ? inView : undefined };
}
