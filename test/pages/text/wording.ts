// What the pages say. Tuning pages take the even entries of each list, and the others the odd ones.
import type { Random } from "../random.ts";

const list = (text: string, separator: string) =>
  text.split(separator).map((item) => item.replace(/^\n+|\s+$/g, "").replace(/^\n/, ""));
const items = (text: string) => list(text, "|").map((item) => item.trim());

const labels = {
  en: items(`Save changes|Sign in|Overview|Billing address|Add to cart|API keys|Log out|Try again|OK|Cancel|
    Notifications|Two-factor login|Export as CSV|Pull requests|In progress|Overdue|Shipping & returns|
    Forgot password?|Quantity|Subtotal|Team members|Webhooks|Dark mode|View all|Next|Previous|FAQ|
    USAGE THIS MONTH|RECENT ACTIVITY|Unit price|Delete account|Invite people|Archived|Drafts|Wi-Fi|
    Keyboard shortcuts|Privacy policy|Upgrade plan|Filter by status|Due date|Assignee|Jobs|Integrations`),
  zh: items(`保存更改|登录|概览|账单地址|加入购物车|访问密钥|退出登录|重试|确定|取消|消息通知|双重验证|导出数据|
    合并请求|进行中|已逾期|配送与退货|忘记密码|数量|小计|团队成员|系统设置|深色模式|查看全部|下一页|上一页|
    常见问题|本月用量|最近活动|单价|删除账户|邀请同事|已归档|草稿箱|无线网络|快捷键|隐私政策|升级套餐|
    按状态筛选|截止日期|负责人|任务列表|第三方应用`),
};

/** `#` stands for a number. */
const sentences = {
  en: items(`Your payment could not be processed.|We sent a code to the phone ending in #.|
    The build finished with # warnings and no errors.|Only owners can change these settings.|
    This link expires in # minutes, so use it soon.|Error #: the upstream server did not respond.|
    You have used # of your monthly requests.|Files larger than # MB are uploaded in parts.|
    Nobody has reviewed this change yet.|Prices include tax (where it applies).|
    It's safe to close this window now.|We couldn't find a page at that address.|
    Showing # results, sorted by relevance.|Backups run nightly and are kept for # days.|
    Ask an administrator to unlock the project.|A new version is ready: restart to install it.|
    Delivery usually takes about a week; express is quicker.|Would you like to keep a local copy?|
    Revenue grew by #% compared with last quarter.|Passwords need at least # characters.`),
  zh: items(`支付未能完成，请稍后再试。|验证码已发送到尾号为#的手机。|构建完成，共有#条警告。|只有管理员可以修改这些设置。|
    链接将在#分钟后失效，请尽快使用。|错误#：服务器没有响应。|本月已经使用#次请求。|超过 # MB 的文件会分段上传。|
    还没有人审核这项修改。|价格已经包含税费和运费。|现在可以安全地关闭这个窗口。|找不到您要访问的页面。|
    共找到#条结果，按时间排序。|数据每天自动备份，保留#天。|请使用 GitHub 账号登录后继续。|新版本 Chrome 已经下载，重启后生效。|
    普通快递大约需要一周，加急更快。|是否需要保留一份本地文件？|收入比上个季度增长了#%。|密码至少需要#个字符。`),
};

const names = items(`Amara Okafor|Liam Novak|Priya Raman|Jonas Weber|Sofia Marquez|Kenji Ito|
  Olivia Quinn|Yusuf Demir|Ingrid Holm|Mateo Rossi`);

const code = list(
  `import { readFile } from "node:fs/promises";
export function total(items: Item[]): number {
  const limit = options.limit ?? #;
  if (response.status !== #) throw new Error("bad status");
  for (let i = 0; i < rows.length; i++) {
    sum += rows[i].price * rows[i].count;
  return users.filter((user) => user.active);
def parse_args(argv, default_port=#):
    self.cache[key] = value
    raise ValueError(f"unknown mode: {mode}")
SELECT id, email FROM accounts WHERE age > #;
<div class="card" id="main">
  margin: 0 auto; max-width: #px;
  // Retry when the queue is full
  "timeout": #,
let mut buffer = Vec::with_capacity(#);
TypeError: Cannot read properties of undefined (reading 'map')
    at handleRequest (/srv/app/server.js:#:17)
npm ERR! code ELIFECYCLE
$ git push origin feature/login-form
GET /api/v2/orders?page=# 200 OK
Error: connect ECONNREFUSED 127.0.0.1:#
  File "train.py", line #, in main
WARN retrying in #ms (attempt 2 of 5)
Tests: # passed, 3 failed
docker run --rm -p #:80 nginx:latest`,
  "\n",
);

export function wordingFor({ int, pick }: Random, language: "en" | "zh", half: 0 | 1) {
  const from = (choices: string[]) =>
    pick(choices.filter((_, index) => index % 2 === half)).replace("#", () =>
      String(int(12, pick([99, 999, 9999]))),
    );
  const two = (least: number, most: number) => String(int(least, most)).padStart(2, "0");
  const sentence = () => from(sentences[language]);
  return {
    label: () => from(labels[language]),
    sentence,
    paragraph: () => Array.from({ length: int(2, 4) }, sentence).join(language === "en" ? " " : ""),
    name: () => from(names),
    email: () => `${from(names).toLowerCase().replace(" ", ".")}@example.com`,
    code: () => from(code),
    money: () =>
      `${language === "en" ? "$" : "¥"}${int(1, 24_000).toLocaleString("en")}.${two(0, 99)}`,
    count: () => String(int(0, pick([9, 99, 9999]))),
    share: () => `${pick(["", "+", "-"])}${int(0, 99)}.${int(0, 9)}%`,
    date: () => `${int(2019, 2026)}-${two(1, 12)}-${two(1, 28)}`,
    time: () => `${two(0, 23)}:${two(0, 59)}`,
    id: () => `${pick(["INV-", "#", "PO-", "v2."])}${int(100, 99_999)}`,
  };
}
