import { toFailure, VisionError } from "../../shared/errors.ts";
import { occupancy } from "../tab-messages.ts";
import { awakePages, type Caller, type Page } from "./pages.ts";
import { awakeWorkPage, loadWorkPage, NotLoaded, replaceWorkTab, workPage } from "./work-tab.ts";

/** How many tabs a command tries, when the user takes them or the browser freezes them. */
const mostTabs = 4;

/** A page that the user is not using: the work tab's, loaded afresh if `mustLoad`, or a new tab's. */
export async function ownPage(url: string | undefined, mustLoad: boolean, caller: Caller) {
  const { signal } = caller;
  let work = await workPage(signal, url);
  for (let tabs = 1; tabs < mostTabs; tabs++) {
    const claim = { type: "claim", isFresh: work.isFresh, mustLoad } as const;
    const state = occupancy.parse(await work.page.ask(claim, caller));
    if (state === "free") return work;
    work = await (state === "user" ? replaceWorkTab : loadWorkPage)(url, signal);
  }
  throw new VisionError("DRAFT_IN_THE_WAY", "The user is using each tab that is opened.");
}

/** With no work tab, any tab that shows the chat will do. */
export async function pageToLookAt({ signal }: Caller): Promise<Page> {
  const open = (await awakeWorkPage()) ?? awakePages().find(({ isClear }) => isClear);
  return open ?? (await workPage(signal)).page;
}

/** Starts again, as long as nothing was sent, if the page is lost or a pick has been dropped. */
export async function repeating<Value>(
  work: () => Promise<Value>,
  { signal }: Caller,
  hasSent = () => false,
): Promise<Value> {
  for (let tabs = 1; ; tabs++) {
    try {
      return await work();
    } catch (error) {
      const { code, dropped_pick } = toFailure(error);
      const mayPass =
        code === "BROWSER_DISCONNECTED" || code === "DRAFT_IN_THE_WAY" || dropped_pick;
      if (
        !mayPass ||
        error instanceof NotLoaded ||
        tabs === mostTabs ||
        hasSent() ||
        signal.aborted
      )
        throw error;
    }
  }
}
