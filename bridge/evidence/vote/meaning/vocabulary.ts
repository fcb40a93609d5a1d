// The words that voting knows. In each list, commas part meanings and slashes part the ways to say
// one meaning. A word that is not listed only ever equals itself, so a gap here can cost a third
// send but cannot confirm anything.

/** Words that carry a sentence's structure. */
export const grammar = {
  the: "the",
  a: "a/an",
  is: "is/are/has been/have been/is shown as/is displayed as/equals/是/为/呈/呈现/显示为/等于",
  reads: "reads/read/says/say/写着/写有/写的是/写道",
  shows: "shows/show/displays/display/显示/显示着/显示了/显示有/展示/展示了",
  has: "has/have/contains/contain/holds/hold/includes/include/有/含有/包含/包括/共有/一共有/总共有/带有",
  shown:
    "shown/displayed/visible/present/located/positioned/placed/exists/exist/can be seen/可见/存在/出现/可以看到/能看到",
  there: "there",
  labelled: "labelled/labeled/titled/named/captioned/标有/名为",
  aspect: "已/已经/被/处于/coloured/colored",
  filler: "does/do/currently/当前正/了/着",
  owns: "'s/的",
  of: "of",
  not: "not/不/未/并不/并未/尚未, never/从未",
  no: "no/没有/没/无",
  and: "and/和/与/且/并且/以及/及",
  at: "在/位于",
  counter: "个/件/条/张/只/项/处/枚/辆/颗/根/台",
  /** Quantifiers, hedges and conditions: nothing is moved across one. */
  scope: `all/所有/全部/都/均, every/each/每, some/一些/部分/有些/有的, only/仅/只有/仅有, any/任何, both,
    most/大多数/大部分, many/很多/许多, few/少数, several/几, none, neither, nor, without, except/除了,
    at least/至少, at most/至多/最多, more than/超过/多于, less than/fewer than/少于/不到,
    about/approximately/roughly/约/大约, almost/nearly/几乎, another/另, also/也, or/或/或者,
    may/might/maybe/perhaps/possibly/可能/也许, probably/likely/大概, seems/seem/似乎/好像/看起来,
    appears/appear, partly/partially, if/如果, when, whether/是否, but/但/但是, then/然后,
    it/its/它/其, they/their/它们`,
  unit: "px/pixel/pixels/像素, pt, em, rem, ms, kg, km, cm, mm, 个月",
  word: "glasses, news, goods, 非常, 无线, 未来, 未知, 目的, 行为, 现在, 正在, 黄金, 白天, 上下, 左右",
};

/** Things that an image may hold many of, told apart by a label or a place. */
export const parts = `button/按钮, link/hyperlink/链接, tab/选项卡/标签页, icon/图标, field/字段,
  input/输入框, checkbox/check box/复选框, toggle/开关, menu/菜单, option/选项, label/标签, badge/徽章,
  card/卡片, row/行, column/列, cell/单元格, line, item, entry/条目, node/节点, bar, section, panel/面板,
  text/文字/文本, word, message/消息, heading, paragraph/段落, dropdown/drop down/下拉框, box, element/元素`;

/** Things that a label may name, but that an image usually holds one of. */
export const wholes = `title/标题, dialog/dialogue/dialog box/对话框, banner/横幅, header/页眉,
  footer/页脚, sidebar/side bar/侧边栏, toolbar/tool bar/工具栏, navbar/navigation bar/导航栏,
  popup/pop up/弹窗, table/表格, form/表单, window/窗口, logo, color/colour/颜色, number/count/数量/个数,
  state/status/状态, image/screenshot/picture/photo/图片/图像/截图/画面/图, page/页面, screen/屏幕`;

/** For each attribute, the values that exclude each other. */
export const attributes = {
  color: `red/红色/红, orange/橙色/橘色/橙, yellow/黄色/黄, green/绿色/绿, blue/蓝色/蓝, purple/紫色/紫,
    pink/粉色/粉红色, brown/棕色/褐色, black/黑色/黑, white/白色/白, gray/grey/灰色/灰, cyan/青色, teal,
    navy, violet, magenta, beige/米色, gold/golden/金色, silver/银色, maroon, indigo, turquoise`,
  shade: "light/浅色/浅/淡, dark/深色/深",
  shape: `round/circular/圆形, square/正方形/方形, rectangular/矩形/长方形, triangular/三角形,
    oval/椭圆形`,
  size: "large/big/大, small/小",
  verdict: `pass/passed/passes/通过/✅, fail/failed/fails/不通过/未通过/没有通过/失败/❌, succeeded/succeeds/成功`,
  enabled: "enabled/启用, disabled/禁用",
  available: "available/可用, unavailable/不可用",
  active: "active/激活, inactive",
  checked: "checked/ticked/勾选, unchecked/unticked",
  selected: "selected/选中, unselected/deselected",
  open: "open/opened/打开/开启, closed/shut/关闭",
  expanded: "expanded/展开, collapsed/折叠/收起",
  locked: "locked/锁定, unlocked/解锁",
  online: "online/在线, offline/离线",
  valid: "valid/有效, invalid/无效",
  filled: "empty/空, full/满",
  truth: "true, false",
  absence: "hidden/隐藏, invisible, missing/缺失, absent",
  alignment: `centered/centred/居中, left aligned/左对齐, right aligned/右对齐, off center/off centre`,
  orientation: "horizontal/水平, vertical/垂直/竖直",
  trend: `rising/rise/rises/上升, increasing/increase/increases/增加, falling/fall/falls/下降,
    decreasing/decrease/decreases/减少, flat/持平`,
  heading: "up/upward/upwards/向上/朝上, down/downward/downwards/向下/朝下, 向左/朝左, 向右/朝右",
  weight: "bold/粗体/加粗, regular/常规",
  stroke: "solid/实线, dashed/虚线, dotted",
  sharpness: "sharp/清晰, blurry/blurred/模糊",
  corners: "rounded/圆角, 直角",
  likeness: "identical/相同/一致, different/不同/不一致",
};

/** Places within something. Chinese puts them after that thing. */
export const places = `top left/upper left/top left corner/upper left corner/左上角/左上,
  top right/upper right/top right corner/upper right corner/右上角/右上,
  bottom left/lower left/bottom left corner/lower left corner/左下角/左下,
  bottom right/lower right/bottom right corner/lower right corner/右下角/右下,
  top/upper/顶部/顶端, bottom/lower/底部/底端, left/left side/left hand side,
  right/right side/right hand side, center/centre/middle/中央/中心/正中`;

/** Relations that are written before their object. */
export const prepositions = `left of/to the left of, right of/to the right of, above, below/beneath,
  under/underneath, in front of, behind, beside/next to, in/inside/within/inside of, outside/outside of,
  on/on top of, at, before, after, larger than/bigger than/大于, smaller than/小于, wider than/宽于,
  narrower than/窄于, taller than, shorter than, longer than, higher than/高于, lower than/低于`;

/** Relations that are written after their object. */
export const postpositions = `left of/左侧/左边/左方/左面, right of/右侧/右边/右方/右面,
  above/上方/上面/上边/之上, below/下方/下面/下边/之下, in front of/前面/前方, behind/后面/后方,
  beside/旁边/旁, in/中/里/内/里面/内部/之中/之内, outside/外面/外部/之外, on/上, under/下`;

/** "A is left of B" is "B is right of A". */
export const converses = new Map([
  ["right of", "left of"],
  ["below", "above"],
  ["behind", "in front of"],
  ["after", "before"],
  ["smaller than", "larger than"],
  ["narrower than", "wider than"],
  ["lower than", "higher than"],
]);
