import * as z from "zod";

export const routeSettings = z.strictObject({});

export const guiSettings = z.strictObject({ enabled: z.boolean().default(false) });
