import { join } from "node:path";
import * as z from "zod";
import { version } from "../../../shared/build.ts";
import { profileFolder } from "../../socket/profile.ts";
import { defineAction } from "../definition.ts";

export default defineAction({
  name: "health",
  description:
    "Check each link to the site, sending no message. The checks stop at the first broken link, which says what to do.",
  input: z.object({}),
  example: {},
  async handle(_input, context) {
    const { checkHops, damagedRecords } = await import("./checks.ts");
    const { dataDir } = context;
    const checks = await checkHops(context);
    const damaged = await damagedRecords(dataDir).catch(() => []);
    return {
      service: "DS-VISION",
      version,
      data_directory: dataDir,
      browser_profile: profileFolder(dataDir),
      session_registry: join(dataDir, "sessions"),
      registered_mcp_tool: "ds_vision",
      requested_host_alias: "/DS-VISION",
      host_alias_verified: false,
      local_ready: checks[0]?.ok === true,
      ready: checks.every(({ ok }) => ok),
      checks,
      ...(damaged.length > 0 && { damaged_records: damaged }),
    };
  },
});
