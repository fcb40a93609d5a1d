import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { browserProgram } from "../actions/gui/browser-program.ts";
import { exampleImage } from "../e2e/rig.ts";
import { useRig } from "../e2e/use-rig.ts";
import { completion, listen } from "../routes/loopback.ts";
import { scratchFolder } from "../scratch.ts";
import { startDsh } from "./dsh-page.ts";
import { order } from "./model.ts";
import { root, run } from "./run.ts";
import {
  askAbout,
  colorOf,
  isInstalled,
  plainPicture,
  secretClaim,
  together,
  userOf,
} from "./user.ts";

const rig = useRig();
const firstId = (json, sent) => json.replace("ID", () => /\[Image (sha256:\w+)/.exec(sent)[1]);
const ownTools = ({ tools }) => tools.filter((name) => name.includes("ds_vision"));

function expectOnlyText({ seen }) {
  for (const { sent } of seen.requests) expect(sent).not.toMatch(/image_url|;base64,\w{40}/);
}

describe.runIf(isInstalled("dsh"))("dsh's page, with a text-only model", () => {
  test("a paste is answered, also by its id after a restart, and stays in its own chat", async () => {
    const gate = together();
    const user = await userOf("dsh", rig, { ...gate, fill: firstId });
    writeFileSync(user.settings, "- id: attachment-local\n  config: { maxImageDimension: 4096 }\n");
    await run(["dsh", "plugin", "--profile", "web", "add", root], user.home, user.env);
    const start = () => startDsh(user, { DS_VISION_DATA_DIR: rig.dataDir });
    const dsh = await start();
    const { requests } = user.model.seen;

    const one = await dsh.open();
    gate.isOn = true;
    await one.paste(await plainPicture("#aa1100"));
    await one.send(colorOf("pasted"));
    await expect.poll(() => requests.length, { timeout: 60_000 }).toBe(1);
    const two = await dsh.open();
    await two.page
      .getByRole("button", { name: /new session/i })
      .last()
      .click();
    await two.paste(await plainPicture("#0011bb", 3000));
    await two.send(colorOf("pasted"));
    expect(await one.result(1)).toMatch(/#aa1100/i);
    expect(await two.result(1)).toMatch(/#0011bb/i);
    expect(ownTools(requests[0])).toEqual(["ds_vision", "ds_vision_activate"]);

    const [othersId] = /sha256:\w{8}/.exec(requests[0].sent);
    await two.send(colorOf(othersId));
    expect(await two.result(2)).toContain("no such pasted image");

    const claim = await secretClaim(rig);
    await one.paste(exampleImage);
    await one.send(askAbout("pasted"));
    expect(await one.result(2)).toContain(claim);
    expect(rig.site.received.uploads.at(-1)).toMatchObject({ width: 1280, height: 800 });
    expect(await one.page.getByRole("img", { name: "image.png" }).count()).toBe(2);
    await one.shoot("paste");

    await dsh.stop();
    const again = await (await start()).open();
    await again.page.getByText("A title").first().click();
    await again.page.getByText(claim).last().waitFor();
    const before = requests.length;
    await again.send(colorOf("ID"));
    expect(await again.result(3)).toMatch(/#aa1100/i);
    expect(ownTools(requests[before])).toEqual(["ds_vision_activate"]);

    await again.send(order({ description: "Look", prompt: "A fork's own task" }, "subagent_fork"));
    const isFork = ({ sent }) =>
      sent.includes("fork's own task") && !sent.includes("<call subagent");
    await expect
      .poll(() => requests.find(isFork)?.sent, { timeout: 60_000 })
      .toContain("[Image sha256:");
    expectOnlyText(user.model);
    expect(readFileSync(join(user.home, ".dsh/settings.yaml"), "utf8")).not.toContain("ds-vision");
  });

  test("the card saves routes that work, a picture shows, and a sign-in goes to the user", async () => {
    const b64_json = readFileSync(exampleImage, "base64");
    const api = await listen(({ url }) => {
      if (url.endsWith("/generations")) return { data: [{ b64_json }] };
      if (url.endsWith("/completions")) return completion("visible_fact: the code is 4417");
      return [
        200,
        '<form><input name="user"><input type="password"><button>Sign in</button></form>',
      ];
    });
    const browser = await browserProgram(scratchFolder());
    onTestFinished(api.close);
    onTestFinished(browser.stop);
    const user = await userOf("dsh", rig);
    await user.dsVision("setup", "dsh");
    const dsh = await startDsh(user, { DS_VISION_BROWSER: browser.path });

    const chat = await dsh.open();
    const { page } = chat;
    await chat.openCard();
    await page.getByText("Ready", { exact: true }).waitFor();
    await chat.shoot("card-empty");
    for (const name of ["Understanding images", "Generating pictures"]) {
      const list = page.getByRole("region", { name });
      await list.getByRole("button", { name: "Add an API" }).click();
      await list.getByLabel("Base URL").fill(`${api.origin}/v1`);
      await list.getByLabel("Model").fill("seer");
      await list.getByLabel("API key").fill("sk-typed-in-the-card");
    }
    await page.getByLabel("Let the agent open pages").check();
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await page.getByText("Saved", { exact: true }).waitFor();
    await chat.shoot("card-saved");
    const config = readFileSync(join(rig.dataDir, "config.json"), "utf8");
    expect(JSON.parse(config).routes.understand).toMatchObject([{ model: "seer" }]);
    expect(config).not.toContain("sk-typed");
    await page.keyboard.press("Escape");

    await chat.send(askAbout(exampleImage));
    expect(await chat.result(1)).toContain("the code is 4417");
    expect(api.requests[0].headers.authorization).toBe("Bearer sk-typed-in-the-card");

    await chat.send(order({ prompt: "A receipt" }, "ds_vision_image"));
    await chat.result(2);
    const picture = page.getByRole("img", { name: /^image-/ });
    expect(await picture.evaluate((image) => image.naturalWidth)).toBe(1280);
    await chat.shoot("picture");

    await chat.send(
      order({
        action: "measure",
        operation: "crop",
        inputs: [exampleImage],
        options: { region: [0, 0, 0.5, 0.5] },
      }),
    );
    await chat.result(3);
    await page.getByRole("img", { name: /crop/ }).waitFor();

    await chat.send(order({ operation: "open", url: `${api.origin}/login` }, "ds_vision_gui"));
    await page.getByText(/shows a sign-in form/).waitFor();
    await chat.shoot("handoff");
    await page.getByText(/^Decline/).click();
    await page.getByRole("button", { name: "Submit" }).click();
    expect(await chat.result(4)).toContain("user_gave_up");
    expectOnlyText(user.model);

    const chinese = await dsh.open("zh-CN");
    await chinese.openCard();
    await chinese.page.getByText("已就绪").waitFor();
    await chinese.shoot("card-chinese");
  });
});
