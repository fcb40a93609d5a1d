import { setTimeout as sleep } from "node:timers/promises";
import { readAnswer } from "../evidence/answer.ts";
import { judge, lookOf, type Setting } from "./findings.ts";

const samples = {
  en: 'answer: a page\nvisible_fact: the title reads "A"\nimage_candidate: the card is blue',
  zh: "answer: 一个页面\nvisible_fact: 标题是“甲”\nimage_candidate: 卡片是蓝色",
};
/** The page has its request on the way by then, and no model has answered. */
const quietAfterMs = 300;
const mostPixels = 16e6;

let hasRehearsed = false;

/**
 * Reads, checks and votes on a made-up answer while the model thinks, and drops the result. A
 * process's first answer would otherwise wait for that code to be compiled.
 */
export async function rehearse(setting: Setting, signal: AbortSignal): Promise<void> {
  await sleep(quietAfterMs, undefined, { signal, ref: false });
  if (hasRehearsed) return;
  hasRehearsed = true;
  const small = setting.media.find(({ width, height }) => width * height <= mostPixels);
  const place = small ? `media_id=${small.media_id}; [[100,100,300,250]]` : "";
  const text = `${samples[setting.language]} ${place}`;
  await judge(
    ["A", "B"].map((id) => lookOf(id, readAnswer(text), setting)),
    setting,
  );
}
