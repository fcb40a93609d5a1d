import { expect, test } from "vitest";
import { createQueue } from "../../bridge/native-host/queue.ts";

function lineUp(names) {
  const queue = createQueue(() => {});
  const served = [];
  const jobs = names.map((name) => {
    const controller = new AbortController();
    const work = async () => void served.push(name);
    const done = queue.run({ client: name[0], onPosition() {} }, work, controller.signal);
    return { controller, done };
  });
  return { jobs, served, settled: Promise.allSettled(jobs.map(({ done }) => done)) };
}

test("a client with many jobs does not starve the others", async () => {
  const { served, settled } = lineUp(["a1", "a2", "a3", "a4", "b1", "c1", "b2"]);
  await settled;
  expect(served).toEqual(["a1", "b1", "c1", "a2", "b2", "a3", "a4"]);
});

test("a job that is cancelled while it waits never runs", async () => {
  const { jobs, served, settled } = lineUp(["a1", "b1", "c1"]);
  jobs[1].controller.abort();
  await settled;
  expect(served).toEqual(["a1", "c1"]);
});

test("past 100 waiting jobs the queue is full", async () => {
  const outcomes = await lineUp(Array.from({ length: 102 }, (_, n) => `a${n}`)).settled;
  expect(outcomes.map(({ reason }) => reason?.code).filter(Boolean)).toEqual(["QUEUE_FULL"]);
});
