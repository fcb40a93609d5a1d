import * as z from "zod/mini";

// An extension may not evaluate code, so zod must not try. Each entry point imports this first.
z.config({ jitless: true });
