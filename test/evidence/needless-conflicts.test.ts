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

test.each([
  ['the "/login" status is "200"', 'the status of "/login" is 200', 2],
  ['the "/login" status is "200"', 'the status of "/login" is 500', 3],
  ['the owner is "Ada"', "the owner is Ada", 2],
  ['"Ada" follows "Bob"', "Bob follows Ada", 3],
  ['the number is "4410 2291 07"', 'the number is "REF 4410 2291 07"', 2],
  ['the number is "4410 2291 07"', 'the number is "88 4410 2291 07"', 3],
  ['the status is "ready to ship"', 'the status is "not ready to ship"', 3],
  ['the label is "Save"', 'the label is "Save as"', 3],
])("quoting %j as %j takes %i sends, and confirms neither", (a, b, sends) => {
  expect(vote(facts(a), facts(b))).toMatchObject({ sends, confirmed: [] });
});

test("texts that the answer lists together are no rivals, and are not confirmed", () => {
  const tags = facts('the tag is "urgent"', 'the tag is "billing"');
  const listed = vote(`answer: urgent, billing\n${tags}`);
  expect(Object.values(listed.statuses)).toEqual(["needs_arbitration", "needs_arbitration"]);
  expect(listed.confirmedAnswers).toEqual(["urgent, billing"]);
  expect(vote(`answer: urgent\n${tags}`).answers[0].status).toBe("unresolved");
});

test.each([
  ["[[100,100],[500,100],[500,770]]", "needs_arbitration"],
  ["[[100,100],[100,800],[500,800]]", "unresolved"],
])("beside the route %s, an answer in words is %s", (other, status) => {
  const reply = (route) => `summary: Follow the corridor.\nvisible_fact: the route ${route}`;
  const result = vote(reply("[[100,100],[500,100],[500,800]]"), reply(other));
  expect(result).toMatchObject({ answers: [{ status }], confirmed: [], sends: 3 });
});

test.each([
  ['{"Open": ["Mend the gate", "Paint the fence"]}', "confirmed"],
  ['{"Open": ["Mend the gate", "Paint the fences"]}', "unresolved"],
  ['{"Open": ["Paint the fence", "Mend the gate"]}', "unresolved"],
])("the strings of %s are held to the claims, and it is %s", (json, status) => {
  const tasks = facts('task 1 is "Mend the gate"', 'task 2 is "Paint the fence"');
  expect(vote(`answer: ${json}\n${tasks}`).answers[0].status).toBe(status);
});
