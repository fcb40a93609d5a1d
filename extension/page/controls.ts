// Every fact about the site's markup. A redesign should be a change to this file alone.
// The site has replaced its hashed classes and its ds-* classes at different times, so each kind
// is the other's fallback.

export interface Control {
  /** The elements that could be this control. */
  among: string;
  /** Each selector, any label and any icon is one sign. The candidate with the most signs wins. */
  selectors?: string[];
  labels?: string[];
  /** How the `d` of an icon's path starts. */
  icons?: string[];
  /** Which candidate to take when none has a sign, as in a language we have no labels for. */
  position?: number;
  /** Whether it lies in the box around the message field. */
  inComposer?: boolean;
}

const buttons = "[role=button], button";
const toggles = ".ds-toggle-button, .f79352dc, [aria-pressed]";

const table = {
  /** Editing an old message adds another textarea, earlier in the page. */
  composer: {
    among: "textarea:not(.ds-textarea *, ._3111eee *)",
    selectors: ["[name=search]", "._27c9245", "[placeholder*=DeepSeek]", "._77cefa5 *"],
    position: -1,
  },
  /** Send and Stop are this one element, which has no label. */
  send: {
    among: buttons,
    selectors: ["._52c986b", ".ds-button--primary.ds-button--circle"],
    icons: ["M8.3125", "M2 4.88"],
    inComposer: true,
  },
  /** Offered only while the site has several models, on the start page, before any attachment. */
  vision: {
    among: "[role=radio]",
    selectors: ["[data-model-type=vision]"],
    labels: ["Vision", "识图模式"],
  },
  /** The page gives this toggle no role, translates its label and animates its icon. */
  deep_think: {
    among: toggles,
    labels: ["DeepThink", "深度思考"],
    icons: ["M8,6.7699", "M7.06431"],
    position: 0,
    inComposer: true,
  },
  search: {
    among: toggles,
    labels: ["Search", "智能搜索", "联网搜索"],
    icons: ["M7.9995", "M7 0.150391"],
    position: 1,
    inComposer: true,
  },
  upload: {
    among: "input[type=file]",
    selectors: ["[multiple]", "[accept*=png]", ".f02f0e25 + *", "._77cefa5 *"],
    position: -1,
  },
  /** In the sidebar, on its collapsed rail, or in a narrow window's header. Never a chat's link. */
  new_chat: {
    among: `:is(${buttons}, div[tabindex]):not(a *, .the-header [tabindex]:not([role]))`,
    selectors: ["._5a8ac7a"],
    labels: ["New chat", "开启新对话", "新对话"],
    icons: ["M8 0.599609", "M9.99994 1.22943"],
  },
} satisfies Record<string, Control>;

export type ControlName = keyof typeof table;
export const controls: Record<ControlName, Control> = table;
export const controlNames = Object.keys(table).filter((name): name is ControlName => name in table);

/** The parts of the page that are only read. */
export const parts = {
  field: 'textarea, [contenteditable]:not([contenteditable="false"])',
  fileInput: "input[type=file]",
  clickable:
    "button, a, [role=button], [role=radio], [role=switch], [role=tab], [role=checkbox], [role^=menuitem], [aria-pressed], [tabindex]",
  chatLink: 'a[href^="/a/chat/s/"]',
  composerBox: "._77cefa5",
  editBox: ".ds-textarea textarea, ._3111eee textarea",
  disabled:
    ".ds-button--disabled, .ds-icon-button--disabled, .bd74640a, [aria-disabled=true], :disabled",
  switchedOn:
    "[aria-pressed=true], [aria-checked=true], [aria-selected=true], .ds-toggle-button--selected",
  hasSwitchState: "[aria-pressed], [aria-checked], [aria-selected], .ds-toggle-button",
  knownToggle: ".ds-toggle-button, .f79352dc",
  sendIcon: 'path[d^="M8.3125"]',
  stopIcon: 'path[d^="M2 4.88"]',
  spinner: '.ds-loading, path[d^="M34,18"]',

  /** Each of these counts the attachments by itself. A finished one keeps an invisible spinner. */
  chips: [".d5fa3d1b, ._25c7358", ".ds-animated-size-item:has(img, [role=button], [tabindex])"],
  chipFrame: ".ds-animated-size-item",
  failedChip: ".f90eff51, .b909beb4, ._998ee7b",
  removeChip: '.c8b3f8a6, ._8402d8c, [tabindex]:has(> * > svg > path[d^="M10.6074 4.40278"])',

  /** The start page has none. */
  messageList: ".ds-virtual-list-items",
  row: "[data-virtual-list-item-key], ._4f9bf79, ._9663006",
  rowKey: "data-virtual-list-item-key",
  prompt: ".fbb737a4",
  firstPrompt: "._2c189bc .fbb737a4",
  answer: ".ds-assistant-message-main-content, .ds-markdown:not(.ds-think-content *, ._74c0879 *)",
  thinking: ".ds-think-content, ._74c0879",
  /** It appears when a turn ends, a stopped one too. */
  actionBar: "._0a3d93b [role=button], .ds-message ~ .ds-flex [role=button]",
  continueButton:
    "._6eef0b0, ._8e85838 [role=button], .ds-button--outlinedNeutral:not(.ds-message *)",
  /** Shown on the user's row when a send was refused. */
  rowHint: "._1ce76f5",
  rowRetry: ".ds-button--warning, .a3b9bd76",
  codeBlock: ".md-code-block",
  codeLanguage: ".d813de27",
  maths: ".katex",
  mathsSource: 'annotation[encoding="application/x-tex"]',
  notAnswerText: ".ds-markdown-cite, [data-citation-group], .ds-scroll-area__gutters, svg",

  errorToast: ".ds-toast--error, .ds-toast--warning",
  /** A mute's banner takes the composer's place. */
  alert: ".ds-alert__content, ._71d6bcf",
  dialog: ".ds-modal-content",
  signInForm: ".ds-sign-in-form__main, input[type=password]",
  /** It can be in the page while hidden. */
  humanCheckOverlay: "#cf-overlay",
  humanCheckWidget:
    '#cf-turnstile, #challenge-stage, #challenge-form, #captcha-container, awswaf-captcha, iframe[src*="challenges.cloudflare.com"], iframe[src*="hcaptcha.com"]',
} as const;

export const paths = {
  start: /^\/(a\/chat\/?)?$/,
  chat: /^\/a\/chat\/s\/([\w-]{1,100})\/?$/,
  signIn: /^\/(sign_in|sign_up|forgot_password|mobile_verification)/,
  banned: /^\/banned/,
};
