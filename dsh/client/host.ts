import { useEffect, useState } from "react";
import type * as z from "zod/mini";
import type { Text } from "./texts.ts";

/** Calls the plugin in dsh's process. */
export type Ask = <Value>(
  endpoint: string,
  payload: unknown,
  reply: z.ZodMiniType<Value>,
) => Promise<Value>;

/** What each of the plugin's views is given. */
export interface Host {
  ask: Ask;
  t: (text: Text) => string;
}

export const problemOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** The outcome of `load`, which runs again whenever `key` changes. */
export function useLoaded<Value>(load: () => Promise<Value>, key: unknown) {
  const [loaded, setLoaded] = useState<{ value?: Value; problem?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    setLoaded({});
    void load()
      .then(
        (value) => ({ value }),
        (error: unknown) => ({ problem: problemOf(error) }),
      )
      .then((outcome) => isCurrent && setLoaded(outcome));
    return () => void (isCurrent = false);
  }, [key]);
  return loaded;
}
