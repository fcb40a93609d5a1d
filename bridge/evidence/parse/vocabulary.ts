// These lists find conflicts and withhold trust. The rules that confirm are in vote/sameness.ts.
import { colorNames } from "../../image/pixels/color-names.ts";

const list = (words: string) => words.trim().split(/\s+/);

/** What tells nothing about which thing is meant, or what is said of it. */
export const fillers = new Set(
  list(`the a an of in on at to for by with and as its it this that there is are was were be been has
  have does do reads read says shows shown show visible present displayed about approximately
  的 是 为 了 有 在 和 与 且 已 被 个 条 件 一个 地 着 中 里 显示 位于 约 大约 可见`),
);

/** Whole words, so that 无线 and 未来 deny nothing. */
export const negations = new Set(
  list(`no not never none nothing neither nor without cannot non lack lacks lacking missing absent hidden invisible
  不 没 沒 无 無 未 非 否 没有 不是 并非 无法 不能 不可 不会 未能 不在 不再 尚未 并未 不存在 缺少 缺失 隐藏`),
);

/** After these a statement is not plainly so: it is guessed, or taken back. */
export const hedges = new Set(
  list(`maybe perhaps probably possibly likely may might could seems seem appears guess guesses guessed
  assume assumed unsure unclear blurry cannot unable wait actually correction misread mistake wrong
  incorrect sorry recount recounting disregard ignore instead illegible rough
  可能 也许 大概 似乎 好像 猜测 推测 不确定 看不清 无法 抱歉 更正 其实 有误 看错 重新 模糊`),
);

/** These limit what a statement says, or make it one of another time. */
export const conditions = new Set(
  list(`but however although though except if unless when while until or either should would
  expected was were previously formerly originally hover partly partially almost nearly
  但 但是 不过 然而 除了 如果 除非 或 或者 应该 应为 应当 预期 期望 原来 原本 之前 悬停 部分 几乎`),
);

/** These point to another line for their meaning. */
export const pointers = new Set(
  list(`it its they their them this that these those he she his her also too another other same former
  latter then next previous 它 它们 其 其中 该 此 这 这个 这些 那 那个 他 她 也 另 另一个 其他 同样 然后`),
);

export const quantifiers = new Set(
  list("all every each some any both many most few only 所有 全部 每 每个 部分"),
);

export const changes = new Set(
  list(`changed changes change differs differ different difference differences added removed replaced
  moved shifted became becomes turned appeared disappeared vanished gone inserted deleted
  变 变为 变成 改为 改成 变化 改变 不同 差异 区别 新增 移除 删除了 消失 上移 下移 左移 右移 移动了`),
);

export const samenesses = new Set(
  list(
    "same identical unchanged alike equal match matches identically 一模一样 相同 一致 一样 不变",
  ),
);

/** The nouns that the prompt offers for things. */
export const nouns = list(`heading title text button link tab field checkbox card icon table chart
  label logo badge banner dialog menu slider
  标题 文字 按钮 链接 标签页 标签 输入框 复选框 卡片 图标 表格 图表 横幅 对话框 菜单 滑块`);

export const numberWords = list(`zero one two three four five six seven eight nine ten eleven twelve
  thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty`);
export const ordinalWords = list(
  "zeroth first second third fourth fifth sixth seventh eighth ninth tenth last",
);

/** In each family, one value rules out the others. A value is a row of words for it. */
const families: Record<string, string[]> = {
  color: colorNames.map(
    ([english, chinese]) =>
      `${english} ${list(chinese)
        .map((name) => `${name}色`)
        .join(" ")}`,
  ),
  shade: ["dark darker 更深", "light lighter pale 更浅"],
  across: ["left leftmost 左", "right rightmost 右"],
  upright: [
    "top upper above up 上方 上面 上角 顶部 向上",
    "bottom lower below down under 下方 下面 下角 底部 向下",
  ],
  inside: ["inside", "outside"],
  sequence: ["before 前面", "after 后面"],
  use: ["enabled usable active 启用 可用", "disabled inactive greyed grayed 禁用 置灰"],
  tick: ["checked ticked selected 勾选 选中", "unchecked unticked unselected"],
  open: ["open opened expanded 打开 开启 展开", "closed shut collapsed 关闭 收起"],
  size: ["larger bigger 更大 变大", "smaller 更小 变小"],
  width: ["wider 更宽", "narrower 更窄"],
  height: ["taller higher highest longer 更高 最高", "shorter lowest 更低 最低"],
  trend: [
    "rises rising rise increases increased 上升 增加",
    "falls falling fall decreases decreased 下降 减少",
  ],
  outcome: ["pass passed passes succeeded success 通过 成功", "fail failed fails failure 失败"],
  presence: ["added inserted appeared 新增", "removed deleted disappeared 移除 消失"],
  shape: ["circle 圆形", "square 正方形", "triangle 三角形"],
  truth: ["true yes", "false"],
};

export const familyOf = new Map(
  Object.entries(families).flatMap(([family, values]) =>
    values.flatMap((row) =>
      list(row).map((word) => [word, { family, key: list(row)[0]! }] as const),
    ),
  ),
);
