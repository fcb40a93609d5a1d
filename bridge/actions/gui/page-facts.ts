const captchaNamed = ["id", "name", "class", "alt", "src", "placeholder", "aria-label"]
  .map((attribute) => `[${attribute}*=captcha i]`)
  .join();

/** What the survey of a page looks for, as CSS selectors and patterns. */
export const pageFacts = {
  /** The first that matches names an element's role. */
  roles: Object.entries({
    link: "a[href]",
    button:
      "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image], [type=file], [type=color])",
    checkbox: "input[type=checkbox]",
    radio: "input[type=radio]",
    slider: "input[type=range]",
    select: "select",
    textbox: "input, textarea, [contenteditable]:not([contenteditable=false])",
    heading: "h1, h2, h3, h4, h5, h6",
    frame: "iframe, frame",
    canvas: "canvas",
    video: "video",
    clickable: "[onclick], [tabindex]:not([tabindex^='-'])",
    image: "img",
  }),
  /** The values of `role` that are worth listing, as the page gives them. */
  ariaRoles:
    /^(?:button|link|checkbox|radio|switch|tab|option|menuitem\w*|treeitem|textbox|searchbox|combobox|slider|spinbutton|heading)$/,
  /** What takes a click for itself. */
  controls:
    "a[href], button, input, select, textarea, summary, [onclick], [role=button], [role=link], [role=checkbox], [role=switch]",
  states: Object.entries({
    disabled: ":disabled, [aria-disabled=true]",
    checked: ":checked, [aria-checked=true], [aria-pressed=true]",
    selected: "[aria-selected=true]",
    expanded: "[aria-expanded=true], details[open] > summary",
  }),

  /** Fields whose values are never read. */
  secret:
    "[type=password], [autocomplete*=password], [autocomplete*=cc-], [name*=passw i], [name*=card i][name*=num i], [name*=cvv i], [name*=cvc i]",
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
