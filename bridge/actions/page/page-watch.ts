import type { PageWindow } from "./dom.ts";

declare const window: PageWindow;

/**
 * Runs in each page before the page's own scripts, so it can use nothing from outside itself.
 * The browser tells nobody when it shows a permission prompt; the calls that cause one do.
 */
export function watchPage(): void {
  const { navigator } = window;
  let unanswered = 0;
  window.dsVisionPrompts = () => unanswered;

  function begin(): () => void {
    let isOpen = true;
    unanswered++;
    return () => {
      if (isOpen) unanswered--;
      isOpen = false;
    };
  }

  // Notifications are not here: off the record they are denied without a prompt.
  const promising = [
    [navigator.mediaDevices, "getUserMedia", "getDisplayMedia"],
    [navigator.clipboard, "read", "readText"],
    [navigator.usb, "requestDevice"],
    [navigator.hid, "requestDevice"],
    [navigator.bluetooth, "requestDevice"],
    [navigator.serial, "requestPort"],
    [navigator, "requestMIDIAccess"],
  ] as const;
  for (const [owner, ...names] of promising) {
    for (const name of names) {
      const ask = owner?.[name]?.bind(owner);
      if (ask && owner)
        owner[name] = (...values) => Promise.resolve(ask(...values)).finally(begin());
    }
  }

  const { geolocation } = navigator;
  for (const name of ["getCurrentPosition", "watchPosition"]) {
    const ask = geolocation?.[name]?.bind(geolocation);
    if (!ask || !geolocation) continue;
    geolocation[name] = (found, failed, options) => {
      const end = begin();
      const ending = (callback: unknown) => (value: unknown) => {
        end();
        if (typeof callback === "function") callback(value);
      };
      return ask(ending(found), ending(failed), options);
    };
  }

  // A mailto: link, or an application's own scheme, would start a program on the user's desktop.
  const leavesBrowser = (url: unknown) =>
    typeof url === "string" && !/^(?:https?:|about:|blob:|javascript:|data:|:|$)/.test(url);
  window.navigation?.addEventListener("navigate", (event) => {
    if (leavesBrowser(event.destination.url)) event.preventDefault();
  });
  window.addEventListener(
    "click",
    (event) => {
      const link = event.composedPath().find(({ localName }) => localName === "a");
      if (leavesBrowser(link?.protocol)) event.preventDefault();
    },
    true,
  );
}
