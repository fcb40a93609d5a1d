import type { PageElement, PageRoot, PageWindow } from "./dom.ts";

declare const window: PageWindow;

/**
 * Text with no values left in its addresses. No list of names can tell which parameter holds a
 * token, so each value goes, and so does a query or a fragment that is one long value.
 */
export function withoutSecrets(text: string): string {
  return text
    .slice(0, 4000)
    .replace(/(?<=\/\/)[^/?#\s]*@/g, "")
    .replace(/(?<=[?&#;][^\s=&#?;]*=)[^\s&#]+/g, "…")
    .replace(/(?<=\S[?&#])[\w%.~+-]{20,}(?=$|[\s&#'")])/g, "…")
    .slice(0, 500);
}

/** Playwright's messages go on with a log, which quotes the text that was typed. */
export function summaryOf(message: string): string {
  const [summary = ""] = message.split("\n");
  return withoutSecrets(summary.replace(/^\w+\.\w+: /, ""));
}

/** The fields whose values are never read or pictured. Runs in the page. */
export function secretFields(): PageElement[] {
  const secretWords =
    /pass ?(?:w|code|phrase)|pwd|secret|token|cv[vcn]|\b(?:pass|pin|t?otp|csc|ssn|iban|cc|mnemonic)\b|(?:card|\bcc|account) ?(?:num|no\b|code)|(?:credit|debit) ?card|(?:api|private|access) ?key|(?:security|verification|recovery|one time) ?code|social security|密[码碼钥]|[卡账帳]号|安全码|验证码/;

  function isNamedSecret(field: PageElement): boolean {
    const ids = field.getAttribute("aria-labelledby")?.split(" ") ?? [];
    const labels = [
      ...ids.map((id) => field.getRootNode().getElementById(id)),
      ...(field.labels ?? []),
    ];
    const words = ["type", "id", "name", "autocomplete", "placeholder", "aria-label", "title"]
      .map((attribute) => field.getAttribute(attribute))
      .concat(labels.map((label) => label?.innerText ?? null))
      .join(" | ");
    const parted = words.replace(/(?<=[a-z])(?=[A-Z\d])|[_-]/g, " ");
    return secretWords.test(parted.toLowerCase());
  }

  /** By its length and its Luhn check digit, whatever the field is called. */
  function isCardNumber(value: unknown): boolean {
    const digits = String(value).replace(/[ -]/g, "");
    if (!/^[2-6]\d{12,18}$/.test(digits)) return false;
    const weighed = Array.from(digits, Number)
      .reverse()
      .map((digit, place) => (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit));
    return weighed.reduce((sum, digit) => sum + digit) % 10 === 0;
  }

  const fields =
    "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=hidden])";
  const isSecret = (field: PageElement) =>
    isNamedSecret(field) ||
    isCardNumber(field.value ?? field.innerText) ||
    window.getComputedStyle(field).webkitTextSecurity !== "none";
  const within = (root: PageRoot): PageElement[] => [
    ...[...root.querySelectorAll(fields)].filter(isSecret),
    ...[...root.querySelectorAll("*")].flatMap(({ shadowRoot }) =>
      shadowRoot ? within(shadowRoot) : [],
    ),
  ];
  return within(window.document);
}
