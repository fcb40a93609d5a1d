export interface KnownBrowser {
  name: string;
  /** Tells it by the path that the user names in DS_VISION_BROWSER. */
  pattern: RegExp;
  linux: string[];
  /** The name of both the application and its program. */
  darwin: string;
  /** Under each of the folders that Windows installs programs in. */
  win32: string;
  /** Under HKCU\Software. Windows finds native hosts only through the registry. */
  registryKey: string;
  /** Under the home folder, for a browser that ignores host manifests in its profile. */
  manifestFolder?: { linux: string; darwin: string };
  extensionsPage: string;
  /** It is known to ignore --load-extension. */
  loadsByHand?: boolean;
  flags?: string[];
}

/** In order of preference: the first two load our extension with no step by hand. */
export const knownBrowsers: KnownBrowser[] = [
  {
    name: "Chromium",
    pattern: /chromium/i,
    linux: ["chromium", "chromium-browser"],
    darwin: "Chromium",
    win32: "Chromium\\Application\\chrome.exe",
    registryKey: "Chromium",
    extensionsPage: "chrome://extensions",
  },
  {
    name: "Brave",
    pattern: /brave/i,
    linux: ["brave-browser", "brave", "/opt/brave.com/brave/brave-browser"],
    darwin: "Brave Browser",
    win32: "BraveSoftware\\Brave-Browser\\Application\\brave.exe",
    registryKey: "Google\\Chrome",
    manifestFolder: {
      linux: ".config/BraveSoftware/Brave-Browser/NativeMessagingHosts",
      darwin: "Library/Application Support/Google/Chrome/NativeMessagingHosts",
    },
    extensionsPage: "brave://extensions",
  },
  {
    name: "Chrome",
    pattern: /chrome/i,
    linux: ["google-chrome-stable", "google-chrome", "/opt/google/chrome/google-chrome"],
    darwin: "Google Chrome",
    win32: "Google\\Chrome\\Application\\chrome.exe",
    registryKey: "Google\\Chrome",
    extensionsPage: "chrome://extensions",
    loadsByHand: true,
  },
  {
    name: "Edge",
    pattern: /(microsoft.|ms)edge/i,
    linux: ["microsoft-edge-stable", "microsoft-edge", "/opt/microsoft/msedge/microsoft-edge"],
    darwin: "Microsoft Edge",
    win32: "Microsoft\\Edge\\Application\\msedge.exe",
    registryKey: "Microsoft\\Edge",
    extensionsPage: "edge://extensions",
    flags: [
      // Edge would sign a new profile in to the Windows account, and sync it.
      "--disable-sync",
      "--disable-features=msForceBrowserSignIn",
      "--edge-skip-compat-layer-relaunch",
    ],
  },
];
