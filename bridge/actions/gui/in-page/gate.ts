import type { PageElement, PageWindow } from "../../page/dom.ts";
import type { PageFacts } from "./facts.ts";
import type { Tools } from "./tools.ts";

declare const window: PageWindow;

export type Gate = "sign_in" | "captcha" | "permission";

/** What among the elements in view is the user's to deal with. */
export function findGate(tools: Tools, facts: PageFacts, shown: PageElement[]): Gate | undefined {
  const { document } = window;
  if (window.dsVisionPrompts?.()) return "permission";

  function gateAt(element: PageElement): Gate | undefined {
    if (element.matches(facts.signIn)) return "sign_in";
    if (element.matches(facts.account)) {
      const form = element.closest("form, dialog, [role=dialog]");
      const caption = form?.querySelector("h1, h2, h3, legend")?.innerText;
      const action = form?.querySelector("button:not([type=button]), [type=submit]");
      const names = ["aria-label", "value", "title"].map((name) => action?.getAttribute(name));
      const words = [document.title, caption, action?.innerText, ...names].join(" ");
      if (facts.signInWords.test(words)) return "sign_in";
    }
    if (!element.matches(facts.captcha)) return undefined;
    const tokens = [...document.querySelectorAll(facts.captchaToken)];
    return tokens.some(({ value }) => value) ? undefined : "captcha";
  }

  for (const element of shown) {
    const gate = gateAt(element);
    const rect = gate && tools.inView(element.getBoundingClientRect());
    if (!rect) continue;
    if (!tools.isClipped(tools.parentOf(element), rect) || tools.pointOn(element, false))
      return gate;
  }
  return undefined;
}
