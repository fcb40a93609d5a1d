export interface KnownProvider {
  base_url: string;
  /** One that reads images. */
  model: string;
  /** Where the user makes a key. A local server has none. */
  keys?: string;
  /** Where the provider's limits differ from a route's defaults. */
  settings?: { max_megabytes?: number; concurrency?: number };
}

/** Apart from the set-up, so that `--help` lists them without loading it. */
export const knownProviders: Record<string, KnownProvider> = {
  deepseek: {
    base_url: "https://api.deepseek.com",
    model: "deepseek-flash",
    keys: "platform.deepseek.com",
    settings: { max_megabytes: 46 },
  },
  dashscope: {
    base_url: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    model: "qwen3-vl-plus",
    keys: "bailian.console.aliyun.com",
  },
  zhipu: {
    base_url: "https://open.bigmodel.cn/api/paas/v4",
    model: "glm-4.6v",
    keys: "open.bigmodel.cn",
  },
  gemini: {
    base_url: "https://generativelanguage.googleapis.com/v1beta/openai",
    model: "gemini-flash-latest",
    keys: "aistudio.google.com",
  },
  openai: {
    base_url: "https://api.openai.com/v1",
    model: "gpt-5.6-terra",
    keys: "platform.openai.com",
  },
  openrouter: {
    base_url: "https://openrouter.ai/api/v1",
    model: "google/gemini-3.5-flash",
    keys: "openrouter.ai",
  },
  ollama: {
    base_url: "http://127.0.0.1:11434/v1",
    model: "qwen3-vl",
    settings: { concurrency: 1 },
  },
};
