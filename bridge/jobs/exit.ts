const paid = new Set<Promise<unknown>>();
const controller = new AbortController();

/** Aborts when the process has been told to end. Every job stops with it. */
export const exiting = controller.signal;

/** Keeps the process from ending under work that is paid for, such as saving an ordered picture. */
export async function finishBeforeExit<Value>(work: Promise<Value>): Promise<Value> {
  paid.add(work);
  return work.finally(() => paid.delete(work));
}

export async function exitProcess(): Promise<never> {
  controller.abort();
  await Promise.allSettled(paid);
  process.exit(0);
}
