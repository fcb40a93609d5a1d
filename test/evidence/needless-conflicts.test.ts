// Each rule that spares a third send, beside the nearest case that still needs one.
import { expect, test } from "vitest";
import { facts, vote } from "./vote.ts";

const answering = (value) => `answer: ${value}\n${facts("a page is shown")}`;
const flags = '{"Wi-Fi": true, "Sound": false, "GPS": true}';
const text = "The file could not be written because another program is using it right now.";

test.each([
  ["1.12", "$1.12", 2],
  ["€1.12", "$1.12", 3],
  ["1.13", "$1.12", 3],
  [flags, '{"Wi-Fi":"开","Sound":"关","GPS":"开"}', 2],
  [flags, '{"Wi-Fi":"开","Sound":"关","GPS":"关"}', 3],
  [text, `Setup stopped, ${text}`, 2],
  ["Mentions, Sounds", "Mentions, Sounds, Digest", 3],
])("the answers %j and %j take %i sends, and neither is confirmed", (a, b, sends) => {
  expect(vote(answering(a), answering(b))).toMatchObject({ sends, confirmedAnswers: [] });
});

test.each([
  ['"蓝牙"开关是关闭', '"蓝牙"开关是关', 2, []],
  ['"蓝牙"开关是开启', '"蓝牙"开关是关', 3, []],
  ['邮箱报错是"格式不正确"', '邮箱的报错是"格式不正确"', 2, ['邮箱报错是"格式不正确"']],
  ['there is a "Shop" heading', 'there is a "Shop" text', 2, ['there is a "Shop" text']],
  ['there is a "Shop" icon', 'there is a "Shop" text', 2, []],
])("the claims %j and %j", (a, b, sends, confirmed) => {
  expect(vote(facts(a), facts(b))).toMatchObject({ confirmed, sends });
});

test("the lines of one message are no rivals, and two readings of one line are", () => {
  const message = (...lines) => facts(...lines.map((line) => `the message is "${line}"`));
  const [paid, failed] = ["Your card payment went through", "Your card payment was declined"];
  const hint = "Close this window to continue";
  expect(vote(message(paid, hint)).confirmed).toHaveLength(2);
  expect(vote(message(paid, failed)).confirmed).toEqual([]);
  expect(vote(message(paid), message(hint))).toMatchObject({ sends: 3, confirmed: [] });
});

test.each(["C1: confirmed\nC2: corrected; the code is 403", "C1: rejected\n|---|\nC1: confirmed"])(
  "the third look %j confirms nothing",
  (third) => {
    const [a, b] = [facts("a page is shown", "the code is 402"), facts("a page is shown")];
    expect(vote(a, b, { isThorough: true, third }).confirmed).toEqual(["a page is shown"]);
  },
);
