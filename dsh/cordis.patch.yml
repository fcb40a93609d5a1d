# DS-VISION as a dsh plugin. `baseUrl` is the profile's folder, where `dsh plugin add` installs it.
- insert:
    - id: ds-vision-plugin
      name: "@deepseek-ai/dsh-mcp-client"
      # dsh does not start with two servers of one name, so this gives way to `ds-vision setup dsh`.
      disabled: !!js >-
        ((fs, path) => fs.existsSync(path) && /^[^#]*serverName: ds-vision\s*$/m.test(fs.readFileSync(path, "utf8")))
        (process.getBuiltinModule("node:fs"), dshHomePath("cordis.patch.yml"))
      config:
        serverName: ds-vision
        transport: stdio
        command: !!js process.execPath
        args:
          - !!js process.getBuiltinModule("node:url").fileURLToPath(new URL("node_modules/ds-vision/dist/bridge/cli.js", baseUrl))
          - mcp
        # Under DSH Desktop, that command is the Electron app.
        env:
          ELECTRON_RUN_AS_NODE: "1"
    - id: ds-vision-plugin-skill
      name: "@deepseek-ai/dsh-skill-filesystem"
      config:
        providerName: ds-vision
        includeDefaultRoots: false
        customSkillDirs:
          - !!js process.getBuiltinModule("node:url").fileURLToPath(new URL("node_modules/ds-vision/skill", baseUrl))
