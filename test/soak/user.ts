import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { exampleImage } from "../e2e/rig.ts";
import { siteTabs, userIn } from "../e2e/user.ts";

const [word, pictureName] = ["private", "payment-failed.png"];

/** The user in the tab that was opened last, which is the work tab. */
async function inNewestTab(rig) {
  const { opened } = await rig.site.inspect();
  for (const target of await siteTabs(rig)) {
    const user = await userIn(rig, target);
    if ((await user.evaluate("performance.timeOrigin")) === opened) return user;
    user.detach();
  }
  throw new Error("The page was replaced meanwhile.");
}

export async function freezeNewestTab(rig, ms) {
  const user = await inNewestTab(rig).catch(() => undefined);
  await user?.freeze().catch(() => {});
  await sleep(ms);
  await user?.wake().catch(() => {});
  user?.detach();
}

async function attach(user) {
  // As the attach button does, which a page that is being replaced does not offer.
  const open = `document.querySelector("input[type=file]").dispatchEvent(new Event("click"))`;
  if (await user.evaluate(`!document.body.inert && ${open}`)) await user.attach(exampleImage);
}

/** Each gives what the tab must hold from then on. */
const acts = [
  async (user, text) => (await user.type(text), { text, pictures: 0 }),
  async (user) => (await attach(user), { text: "", pictures: 1 }),
  async (user, text) => {
    await user.click("newChat");
    await user.type(text);
    await attach(user);
    return { text, pictures: 1 };
  },
];

/**
 * A user who types and attaches in the work tab at random moments, and later looks whether it is
 * all still there. `inTurn` keeps their acts apart from the kills, which do lose a tab.
 */
export function startUser(rig, seed, inTurn) {
  const roll = fc.noBias(fc.tuple(fc.nat(acts.length - 1), fc.integer({ min: 300, max: 4000 })));
  const rolls = fc.sample(roll, { seed, numRuns: 5000 });
  const used = new Set();
  let left = [];
  let [count, isOver] = [0, false];

  async function act(index, text) {
    const user = await inNewestTab(rig);
    // Jobs wait for a user who is busy on the sign-in page.
    if (used.has(user.id) || !(await user.state()).controls.composer) return user.detach();
    await user.evaluate(`window.heard = new Set();
      for (const type of ["input", "change"])
        addEventListener(type, (event) => event.isTrusted && heard.add(event.target.type), true)`);
    const done = await acts[index](user, text);
    // A page that was loading, or showing a gate, took nothing.
    const heard = await user.evaluate("[...window.heard]");
    if (!heard?.length) return user.detach();
    const pictures = heard.includes("file") ? done.pictures : 0;
    used.add(user.id);
    left.push({ user, pictures, text: heard.includes("textarea") ? done.text : "" });
  }

  async function checkTab({ user, text, pictures }) {
    const { url, draft, drafts, chipNames, saved } = await user.state();
    const seen = JSON.stringify({ text, pictures, url, drafts, chipNames });
    // What is typed as a new chat gets its address stays the start page's draft.
    assert.ok(Object.values(drafts).join().includes(text), `the user's text was lost: ${seen}`);
    assert.deepEqual(chipNames, Array(pictures).fill(pictureName), seen);
    assert.doesNotMatch(draft + JSON.stringify(saved), /job-/, "a prompt was left as a draft");
    count++;
  }

  /** Checks and closes the tabs that they have used, but for the latest `keep`. */
  async function check(keep = 0) {
    const due = left.slice(0, Math.max(left.length - keep, 0));
    left = left.slice(due.length);
    for (const each of due) {
      await checkTab(each);
      if (keep > 0) await each.user.close();
      else each.user.detach();
    }
  }

  const working = (async () => {
    for (const [number, [index, pauseMs]] of rolls.entries()) {
      await sleep(pauseMs);
      if (isOver) return;
      await inTurn(() => act(index, ` ${word} ${number} `).catch(() => {}));
      await inTurn(() => check(2));
    }
  })();
  working.catch(() => {});

  return {
    check,
    /** Returns how many acts were checked. */
    async stop() {
      isOver = true;
      await working;
      await check();
      for (const { prompt, images } of rig.site.received.completions) {
        assert.ok(prompt.includes("job-") && !prompt.includes(` ${word} `), "their text was sent");
        assert.ok(images.length === 1 && images[0].name !== pictureName, "their picture was sent");
      }
      return count;
    },
  };
}
