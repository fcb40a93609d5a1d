import type { KnownBrowser } from "./known.ts";

const escape = (text: string) => text.replaceAll(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const english = {
  lang: "en",
  title: "One step to finish: load the DS-VISION extension",
  why: (browser: string) => `${browser} did not load it by itself. This is needed only once.`,
  open: "Paste this address into a new tab of this window.",
  mode: "Switch on <b>Developer mode</b>, and <b>leave it on</b>: switching it off disables the extension.",
  load: "Click <b>Load unpacked</b> and choose this folder.",
  hidden: {
    darwin: "The folder may be hidden. In the dialog, press ⌘⇧G and paste the path.",
    win32: "Paste the path into the dialog's Folder box.",
    linux: "The folder may be hidden. In the dialog, press Ctrl+L and paste the path.",
  },
  done: "The command in your terminal then goes on by itself. Close this tab, and sign in to DeepSeek.",
  copy: "Copy",
  copied: "Copied",
};
const chinese: typeof english = {
  lang: "zh-CN",
  title: "还差一步：加载 DS-VISION 扩展",
  why: (browser) => `${browser} 没有自动加载它。此操作只需进行一次。`,
  open: "在本窗口新建标签页，粘贴并打开这个地址。",
  mode: "打开<b>开发者模式</b>（Edge 中为“开发人员模式”），并<b>保持开启</b>：关闭它会停用本扩展。",
  load: "点击<b>加载未打包的扩展程序</b>（或“加载解压缩的扩展”），选择这个文件夹。",
  hidden: {
    darwin: "该文件夹可能是隐藏的。请在对话框中按 ⌘⇧G，再粘贴路径。",
    win32: "请把路径粘贴到对话框的“文件夹”一栏。",
    linux: "该文件夹可能是隐藏的。请在对话框中按 Ctrl+L，再粘贴路径。",
  },
  done: "完成后，终端里的命令会自动继续。关闭本标签页，然后登录 DeepSeek。",
  copy: "复制",
  copied: "已复制",
};

const systemOf = (platform: string) =>
  platform === "darwin" || platform === "win32" ? platform : "linux";

/** For the terminal. */
export function stepsText(browser: KnownBrowser, folder: string, platform: string): string {
  const { why, open, mode, load, hidden } = english;
  const words = (html: string) => html.replaceAll(/<\/?b>/g, "");
  return `The extension has not connected. ${why(browser.name)}
  1. ${open.replace("this window", "the DS-VISION window")}
     ${browser.extensionsPage}
  2. ${words(mode)}
  3. ${words(load)}
     ${folder}
     ${hidden[systemOf(platform)]}
Waiting for it…`;
}

/** For the window. A page may not link to the extensions page, so its address is there to copy. */
export function stepsPage(browser: KnownBrowser, folder: string, platform: string): string {
  const section = (words: typeof english) => {
    const toCopy = (text: string) =>
      `<p class="copy"><code>${escape(text)}</code><button data-done="${words.copied}">${words.copy}</button></p>`;
    return `<section lang="${words.lang}">
<h1>${words.title}</h1>
<p>${words.why(browser.name)}</p>
<ol>
<li>${words.open}${toCopy(browser.extensionsPage)}
<li>${words.mode}
<li>${words.load}${toCopy(folder)}${words.hidden[systemOf(platform)]}
</ol>
<p>${words.done}</p>
</section>`;
  };
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<meta name="google" content="notranslate">
<title>DS-VISION</title>
<style>
body { display: flex; flex-wrap: wrap; justify-content: center; gap: 1rem 4rem; margin: 3rem 2rem; font: 16px/1.6 system-ui, sans-serif }
section { flex: 0 1 32rem; min-width: 0 }
h1 { font-size: 1.2rem }
ol { padding-left: 1.4rem }
li { margin: 1rem 0 }
.copy { display: flex; align-items: center; gap: .75rem; margin: .5rem 0; padding: .5rem .75rem; border-radius: 8px; background: #8882 }
code { flex: 1; font-size: .9rem; white-space: pre-wrap; overflow-wrap: anywhere; user-select: all }
button { flex: none; padding: .2rem .9rem; border: 0; border-radius: 6px; background: #2450d8; color: white; font: inherit; cursor: pointer }
</style>
${section(english)}
${section(chinese)}
<script>
if (navigator.language.startsWith("zh")) document.body.prepend(document.querySelector("[lang=zh-CN]"));
for (const button of document.querySelectorAll("button")) {
  button.onclick = async () => {
    await navigator.clipboard.writeText(button.previousSibling.textContent);
    button.textContent = button.dataset.done;
  };
}
</script>
`;
}
