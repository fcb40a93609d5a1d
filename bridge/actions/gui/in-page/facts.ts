const captchaNamed = ["id", "name", "class", "alt", "src", "placeholder", "aria-label"]
  .map((attribute) => `[${attribute}*=captcha i]`)
  .join();

const widgets =
  "button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem textbox searchbox combobox slider spinbutton"
    .split(" ")
    .map((role) => `[role~=${role}]`)
    .join();
const editable = "[contenteditable]:not([contenteditable=false])";
const headings = "h1, h2, h3, h4, h5, h6, [role=heading]";

export type PageFacts = typeof pageFacts;

/** What the survey of a page looks for, as CSS selectors and patterns. */
export const pageFacts = {
  /** What takes a click for itself. */
  controls: `a[href], button, input, select, textarea, summary, iframe, frame, object, embed, [controls], [tabindex]:not([tabindex^='-']), ${editable}, ${widgets}`,
  /** So does an element with one of these, or with a listener for their events. */
  handlers: ["onpointerdown", "onmousedown", "onpointerup", "onmouseup"],
  /** What Playwright is asked to name. */
  withRole: `a[href], button, input, select, textarea, img, ${headings}, ${widgets}`,
  /** For the rest, the first that matches. */
  kinds: Object.entries({
    select: "select",
    button: "summary, [type=file]",
    checkbox: "[type=checkbox]",
    radio: "[type=radio]",
    textbox: editable,
    heading: headings,
    frame: "iframe, frame",
    canvas: "canvas",
    video: "video",
  }),
  rows: "tr, li, article, dialog, [role=row], [role=listitem], [role$=dialog]",
  /** Attributes that tell one row from another, where its words do not. */
  telling: ["href", "src", "alt", "aria-label", "data-id", "data-key"],
  states: Object.entries({
    disabled: ":disabled, [aria-disabled=true]",
    checked: ":checked, [aria-checked=true], [aria-pressed=true]",
    selected: "[aria-selected=true]",
    expanded: "[aria-expanded=true], details[open] > summary",
  }),

  signIn:
    "input:is([type=password], [autocomplete*=current-password], [autocomplete*=one-time-code])",
  /** Many sites ask for the name first. Such a field counts when its form speaks of signing in. */
  account: "input:is([type=email], [type=tel], [autocomplete*=username], [name*=user i])",
  signInWords: /\b(?:sign|log)[ -]?in\b|登录|登入|登錄/i,
  captcha: [
    'iframe:is([src*=captcha i], [title*=captcha i], [src*="challenges.cloudflare.com"], [src*=arkoselabs]):not([src*="size=invisible"])',
    "div:is(.g-recaptcha, .h-captcha, .cf-turnstile):not([data-size=invisible])",
    "div:is(#captcha, .captcha, #px-captcha, .geetest_holder, .geetest_box, .nc_wrapper, .yidun)",
    "div:has(> [name=cf-turnstile-response])",
    `:is(input, img, canvas):is(${captchaNamed}, [placeholder*=验证码])`,
  ].join(),
  /** A solved widget stays on the page, and its hidden field holds a token. */
  captchaToken: "[name$=captcha-response], [name=cf-turnstile-response]",
};
