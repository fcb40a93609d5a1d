import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { hostName } from "../../shared/native.ts";
import { rounds } from "../rounds/model.ts";
import { apart, draw, written } from "../rounds/pictures.ts";
import { kills } from "./kill.ts";
import { ask, button, fillDraft, openPopup } from "./popup-page.ts";
import { soon } from "./popup-rig.ts";
import { exampleImage } from "./rig.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
let browser;
let page;

beforeAll(async () => void (browser = await rig.attach()));
afterAll(() => browser.close());
beforeEach(async () => void (page = await openPopup(browser)));
afterEach(async () => {
  if (await button(page, "New question").isVisible()) await button(page, "New question").click();
  await page.close();
});

const texts = (selector) => soon(() => page.locator(selector).allTextContents());
const answers = () => texts(".answer .prose");
const status = () => texts(".status [role=status]");
const badge = () => soon(() => page.evaluate("chrome.action.getBadgeText({})"));
const sent = () => rig.site.received.completions;

const siteTab = () =>
  browser
    .contexts()[0]
    .pages()
    .find((one) => one.url().startsWith("https:"));

async function reopen() {
  await page.close();
  page = await openPopup(browser);
}

/** Makes the site stop in the middle of its answers. Returns what lets them go on. */
async function holdAnswers(text = "answer: held") {
  let release;
  const hold = new Promise((resolve) => (release = resolve));
  await rig.site.set({ answer: () => ({ text, hold }) });
  return release;
}

const storedKeys = () =>
  page.evaluate(`new Promise((resolve) => {
    indexedDB.open("popup").onsuccess = ({ target }) => {
      const keys = target.result.transaction("cells").objectStore("cells").getAllKeys();
      keys.onsuccess = () => resolve(keys.result);
    };
  })`);

test("the draft and a running job survive closing, and a follow-up goes to the same chat", async () => {
  const release = await holdAnswers("answer: The card was declined");
  await fillDraft(page, "What went wrong?");
  await reopen();
  await page.locator(".tray").getByAltText("payment-failed.png").waitFor();
  expect(await page.getByRole("textbox").inputValue()).toBe("What went wrong?");

  await button(page, "Ask").click();
  await soon(sent).toHaveLength(1);
  await reopen();
  await texts(".progress p").toEqual(["First look · Waiting for the answer"]);
  await page.close();
  release();
  page = await openPopup(browser);
  await answers().toEqual(["The card was declined"]);
  await texts(".pill").toEqual(["Unverified"]);

  await rig.site.set({ answer: () => "answer: $42.50" });
  await page.getByRole("textbox", { name: "Follow-up" }).fill("And the total?");
  await page.keyboard.press("Enter");
  await answers().toEqual(["The card was declined", "$42.50"]);
  expect(sent()).toMatchObject([
    { prompt: expect.stringContaining("What went wrong?"), images: [{ width: 1280 }] },
    { prompt: expect.stringContaining("And the total?"), images: [], chatId: sent()[0].chatId },
  ]);
  await texts(".status span + span").toEqual(["2 of 100000 sends today"]);
});

test("a question waits behind an agent's in one queue, and cancelling it sends nothing", async () => {
  const release = await holdAnswers();
  const agent = rig.ask();
  await badge().toBe("1");
  await ask(page, "Mine");
  await texts(".progress p").toEqual(["First look · Queued, 1 ahead"]);
  await status().toEqual(["Working, 1 waiting"]);
  await badge().toBe("2");

  await button(page, "Cancel").click();
  await texts("[role=alert] strong").toEqual(["Cancelled"]);
  await badge().toBe("1");
  release();
  expect((await agent).answer).toBe("held");
  await badge().toBe("");
  expect(sent()).toHaveLength(1);

  await button(page, "Try again").click();
  await answers().toEqual(["held"]);
});

test("cancelling in the middle of an answer frees the queue, and no second look follows", async () => {
  await holdAnswers();
  await ask(page, "Slow", { mode: "Verified" });
  await soon(sent).toHaveLength(1);
  await button(page, "Cancel").click();
  await texts("[role=alert] strong").toEqual(["Cancelled"]);
  await status().toEqual(["Ready"]);
  expect(sent()).toHaveLength(1);
});

test("HTML and a remote image in an answer stay text, and the page can load nothing remote", async () => {
  const remote = "https://chat.deepseek.com/pixel.png";
  const markup = `<b>bold</b> <img src="${remote}"> ![x](${remote})`;
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await rig.site.set({ answer: () => `answer: ${markup}\nvisible_fact: it reads ${markup}` });
  await ask(page, "<i>Read it</i>");

  await answers().toEqual([markup]);
  await texts(".statement").toEqual([`it reads ${markup}`]);
  expect(await page.locator("main :is(b, i, a, img:not([src^='blob:']))").count()).toBe(0);
  expect(requests.filter((url) => !/^(blob:)?chrome-extension:/.test(url))).toEqual([]);

  const refused = await page.evaluate(`new Promise((resolve) => {
    document.addEventListener("securitypolicyviolation", (event) => resolve(event.blockedURI));
    new Image().src = "${remote}";
  })`);
  expect(refused).toBe(remote);
});

test("claims are grouped by status, and each box is drawn on its own image where it says", async () => {
  const [blue, red] = [
    [200, 120, 360, 170],
    [40, 500, 140, 560],
  ];
  const images = [
    await draw(rig.cwd, "wide.png", 800, 600, [...blue, "#1565d8"]),
    await draw(rig.cwd, "tall.png", 400, 900, [...red, "#e00"]),
  ];
  const agreed = `answer: two shapes
visible_fact: media_id=media_001 a blue button ${written(blue)}
visible_fact: media_id=media_002 a red tag ${written(red, 400, 900)}`;
  const look = (count) =>
    `${agreed}\nvisible_fact: media_id=media_001 the number of ghosts is ${count} ${written([500, 400, 600, 500])}`;
  const model = rounds(look(2), look(3), { reject: ["ghost"] });
  await rig.site.set({ answer: (request) => model(request, request.index) });
  await ask(page, "What is there?", { images, mode: "Verified" });

  await texts(".claims.confirmed li").toEqual(["1a blue buttonwide.png", "2a red tagtall.png"]);
  await texts(".claims.rejected .statement").toEqual(
    [2, 3].map((count) => `the number of ghosts is ${count}`),
  );
  await texts("figure .number").toEqual(["1", "2"]);
  expect(sent()[0].prompt).toContain("[[x1,y1,x2,y2]]");
  for (const [index, expected] of [blue, red].entries()) {
    const figure = page.locator("figure").nth(index);
    const width = await figure.locator("img").evaluate(async (img) => {
      await img.decode();
      return img.naturalWidth;
    });
    const image = await figure.locator("img").boundingBox();
    const box = await figure.locator(".box").boundingBox();
    const [left, top] = [box.x - image.x, box.y - image.y];
    const drawn = [left, top, left + box.width, top + box.height];
    const inPixels = drawn.map((edge) => (edge * width) / image.width);
    expect(apart(inPixels, expected)).toBeLessThan(2);
  }
});

test("pasted and dropped images are compared, and a file that is no image is refused", async () => {
  await page.evaluate(`{
    const carry = (text, name, type) => {
      const data = new DataTransfer();
      data.items.add(new File([text], name, { type }));
      return data;
    };
    const svg = (r) => '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><circle r="' + r + '"/></svg>';
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData: carry(svg(50), "a.svg", "image/svg+xml") }));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer: carry(svg(90), "b.svg", "image/svg+xml") }));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer: carry("words", "c.png", "image/png") }));
  }`);
  await texts(".refusal").toEqual([expect.stringContaining("c.png is not an image")]);
  await button(page, "Capture tab").click();
  await texts(".refusal").toEqual([expect.stringContaining("The visible tab is this one")]);

  await page.getByRole("checkbox").check();
  await page.getByRole("radio", { name: "Quick" }).check();
  await page.getByRole("textbox").fill("What changed?");
  await page.keyboard.press("Enter");
  await answers().toHaveLength(1);
  expect(sent()[0].images).toHaveLength(2);
  expect(sent()[0].prompt).toContain("media_002 differs from media_001");
});

test("a needed sign-in shows without a question, and clears when the user has signed in", async () => {
  await rig.site.set({ signedOut: true });
  await reopen();
  await status().toEqual(["Sign-in needed"]);
  await badge().toBe("!");
  await rig.site.set({ signedOut: false });
  await status().toEqual(["Ready"]);
  await badge().toBe("");
  expect(sent()).toEqual([]);
});

test("a mute that an agent meets shows in the badge, and holds until Resume", async () => {
  await rig.site.set({ answer: () => ({ error: "muted" }) });
  expect((await rig.ask()).error.code).toBe("ACCOUNT_MUTED");
  await status().toEqual(["Account muted"]);
  await badge().toBe("!");

  await rig.site.set({ answer: () => "answer: back" });
  await ask(page, "Still there?");
  await texts("[role=alert] strong").toEqual(["Account muted"]);
  expect(sent()).toHaveLength(1);
  await button(page, "Resume").click();
  await badge().toBe("");
  await button(page, "Try again").click();
  await answers().toEqual(["back"]);
});

test("Calibrate puts the banner in the page, and Cancel takes it away", async () => {
  const banner = siteTab().locator("#ds-vision-calibration [role=dialog]");
  await button(page, "Calibrate").click();
  await banner.waitFor();
  await button(page, "Cancel").click();
  await banner.waitFor({ state: "detached" });
  await button(page, "Dismiss").click();
  await status().toEqual(["Ready"]);
});

test("the host refuses a path from the extension, and any field or action beyond the popup's", async () => {
  const callHost = (request) =>
    page.evaluate(
      ([name, request]) =>
        new Promise((resolve) => {
          const port = chrome.runtime.connectNative(name);
          port.onMessage.addListener(({ event }) => {
            if (event.type === "phase") return;
            port.disconnect();
            resolve(event.failure?.code ?? event.type);
          });
          port.postMessage({ type: "call", id: 1, request });
        }),
      [hostName, request],
    );
  const inputs = [`data:image/png;base64,${readFileSync(exampleImage, "base64")}`];
  const good = { action: "analyze", inputs, objective: "Hi", scenario: "general", rounds: "1" };
  expect(await callHost({ ...good, inputs: [exampleImage] })).toBe("INVALID_REQUEST");
  expect(await callHost({ ...good, options: { annotate: true } })).toBe("INVALID_REQUEST");
  expect(await callHost({ action: "sessions" })).toBe("INVALID_REQUEST");
  expect(sent()).toEqual([]);
  expect(await callHost(good)).toBe("done");
});

test("the worker talks to the popup's page, and hangs up on a content script", async () => {
  const tryPort = `new Promise((resolve) => {
    const port = chrome.runtime.connect({ name: "popup" });
    port.onMessage.addListener(() => resolve("heard"));
    port.onDisconnect.addListener(() => resolve("hung up"));
  })`;
  const session = await browser.contexts()[0].newCDPSession(siteTab());
  const worlds = [];
  session.on("Runtime.executionContextCreated", ({ context }) => worlds.push(context));
  await session.send("Runtime.enable");
  const { result } = await session.send("Runtime.evaluate", {
    expression: tryPort,
    contextId: worlds.find(({ name }) => name === "DS-VISION").id,
    awaitPromise: true,
  });
  await session.detach();
  expect([result.value, await page.evaluate(tryPort)]).toEqual(["hung up", "heard"]);
});

test.each(["host", "worker"])(
  "a job whose %s is killed says so, and is sent again only on request",
  async (hop) => {
    const release = await holdAnswers();
    await ask(page, "Lost?");
    await soon(sent).toHaveLength(1);
    await kills[hop](rig);
    await texts("[role=alert] strong").toEqual(["The job was interrupted"]);
    await status().toEqual(["Ready"]);
    expect(sent()).toHaveLength(1);
    release();
    await button(page, "Try again").click();
    await answers().toEqual(["held"]);
  },
);

test("a host that cannot start shows as missing until it can", async () => {
  const wrapper = join(rig.dataDir, "bin", "host.sh");
  await status().toEqual(["Ready"]);
  renameSync(wrapper, `${wrapper}.away`);
  try {
    kills.host(rig);
    await status().toEqual(["Native host missing"]);
    await badge().toBe("!");
  } finally {
    renameSync(`${wrapper}.away`, wrapper);
  }
  await status().toEqual(["Ready"]);
});

test("recent questions are bounded by count, by the size of their images and by age", async () => {
  const settings = { scenario: "general", verified: false, compare: false };
  const failure = { code: "JOB_CANCELLED", message: "", manual_action: "" };
  const thread = (id, fields = {}) => ({
    id,
    asked_at: Date.now(),
    image_bytes: 1,
    settings,
    turns: [{ question: id, failure }],
    ...fields,
  });
  async function keptOf(threads) {
    await page.evaluate(`new Promise((resolve) => {
      indexedDB.open("popup").onsuccess = ({ target }) => {
        const change = target.result.transaction("cells", "readwrite");
        change.objectStore("cells").put(${JSON.stringify(threads)}, "threads");
        change.oncomplete = () => resolve();
      };
    })`);
    await ask(page, "new");
    await answers().toHaveLength(1);
    await button(page, "New question").click();
    return page.locator(".recent .lines > :first-child").allTextContents();
  }
  const ids = Array.from({ length: 20 }, (_, index) => `old ${index}`);
  expect(await keptOf(ids.map((id) => thread(id)))).toEqual(["new", ...ids.slice(0, 19)]);
  const large = ["a", "b", "c"].map((id) => thread(id, { image_bytes: 40 * 2 ** 20 }));
  expect(await keptOf(large)).toEqual(["new", "a", "b"]);
  await keptOf([thread("today"), thread("long ago", { asked_at: 0 })]);
  await texts(".recent .lines > :first-child").toEqual(["new", "today"]);
});

test("no record holds the image, and Clear leaves none in the browser", async () => {
  await ask(page, "Keep this?");
  await answers().toHaveLength(1);
  await texts(".tray li").toEqual([]);
  const folder = join(rig.dataDir, "runs");
  const records = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  expect(records.join()).toContain("Keep this?");
  expect(records.join()).not.toContain("base64");

  const imageKeys = async () => (await storedKeys()).filter((key) => key.endsWith("/images"));
  expect(await imageKeys()).not.toEqual([]);
  await button(page, "New question").click();
  await button(page, "Clear").click();
  await button(page, "Delete all, with their images").click();
  await button(page, "Delete for good now").click();
  await soon(imageKeys).toEqual([]);
});

test("a job that went with the browser shows as interrupted after a restart", async () => {
  await holdAnswers();
  await ask(page, "Gone?");
  await soon(sent).toHaveLength(1);
  await rig.closeBrowser();
  await rig.openBrowser();
  browser = await rig.attach();
  page = await openPopup(browser);
  await texts("[role=alert] strong").toEqual(["The job was interrupted"]);
  await page.locator("figure").getByAltText("payment-failed.png").waitFor();
  expect(sent()).toHaveLength(1);
});
