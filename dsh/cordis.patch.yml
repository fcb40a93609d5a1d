# DS-VISION as a dsh plugin. `baseUrl` is the profile's folder, where `dsh plugin add` installs it.
- insert:
    - id: ds-vision-plugin
      name: ds-vision
      # dsh does not start with two tools of one name, so this gives way to `ds-vision setup dsh`.
      disabled: !!js >-
        ((fs, path) => fs.existsSync(path) && /^[^#\n]*\bname: ds-vision\s*$/m.test(fs.readFileSync(path, "utf8")))
        (process.getBuiltinModule("node:fs"), dshHomePath("cordis.patch.yml"))
    - id: ds-vision-plugin-skill
      name: "@deepseek-ai/dsh-skill-filesystem"
      config:
        providerName: ds-vision
        includeDefaultRoots: false
        customSkillDirs:
          - !!js process.getBuiltinModule("node:url").fileURLToPath(new URL("node_modules/ds-vision/skill", baseUrl))
