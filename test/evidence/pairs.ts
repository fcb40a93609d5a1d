// Model-labelled pairs of statements, one a line, parted by " ~ ".
const pairs = (table: string) =>
  table
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" ~ ") as [string, string]);

/** Two ways to say one thing. */
export const alike = pairs(`
  第3行是“合计” ~ 第 3 行为“合计”
  第三行是“合计” ~ 第三行为“合计”
  the "保存" button is blue ~ the button "保存" is blue
  the badge is green ~ the badge is green in colour
  the badge is green ~ the badge is coloured green
  the badge is green ~ the badge has a green color
  the total is bold ~ the total is in bold
  the toast shows the text "Saved" ~ the toast shows "Saved"
  The Export link is green. ~ the export link is green
  the Export link is green ~ the "Export" link is green
  the "Export" link is green ~ the link "Export" is green
  the link labelled "Export" is green ~ the \`Export\` link is green
  the link is green ~ a green link is shown
  the link is green ~ there is a green link
  the link is green ~ the colour of the link is green
  the link is green ~ link color: green
  the link is green ~ the link is **green**
  the panel is grey ~ the panel is gray
  the panel is dark blue ~ a dark-blue panel is visible
  the logo is centred ~ the logo is centered
  the logo isn't centred ~ the logo is not centered
  the logo is not centred ~ the logo is NOT centred
  the card's border is red ~ the border of the card is red
  the card border is red ~ the card’s border is red
  the banner reads "Out of stock" ~ The banner says 'Out of stock'.
  the banner reads "Out of stock" ~ the banner shows “Out of stock”
  the banner reads "Out of stock" ~ the banner text is 「Out of stock」
  the banner reads "Out of stock" ~ the banner reads: "Out of stock"
  the banner reads "Out of stock" ~ the banner reads Out of stock
  the banner reads "Don't go" ~ the banner displays “Don't go”
  the title is "Inbox" ~ "Inbox" is the title
  the title is "Inbox" ~ the title "Inbox" is shown
  the title is "Inbox" ~ Title: Inbox
  the total is "$8.20" ~ the total is $8.20
  the total is $1,200 ~ the total is $1200
  the balance is -7.25 ~ −7.25 is the balance
  the bar is at 40% ~ the bar is at 40 percent
  the gap is 16px ~ the gap is 16 pixels
  the gap is about 16 px ~ the gap is approximately 16px
  the background is #FFAA00 ~ the background is #ffaa00
  4 warnings are shown ~ there are four warnings
  4 warnings are shown ~ four warnings are visible
  4 warnings are shown ~ the number of warnings is 4
  4 warnings are shown ~ the image shows 4 warnings
  4 warnings are shown ~ there are 4 warnings on the page
  twenty-one rows are shown ~ 21 rows are displayed
  the list has 6 entries ~ there are six entries in the list
  the list has 6 entries ~ the list contains 6 entries
  the list has 6 entries ~ the list shows 6 entries
  the second row is selected ~ the 2nd row is selected
  no spinner is shown ~ there is no spinner
  no spinner is shown ~ the spinner is not visible
  the table has no rows ~ there are no rows in the table
  the table has no rows ~ the table does not have rows
  the avatar is left of the name ~ the avatar is to the left of the name
  the avatar is left of the name ~ the name is right of the avatar
  the chart is above the table ~ the table is below the chart
  a lock icon is next to the address ~ there is a lock icon beside the address
  a lock icon is next to the address ~ a lock icon appears beside the address
  the logo is in the top-left corner ~ the logo is at the upper left
  the logo is in the top-left corner ~ the logo is located at the top left of the page
  the logo is at the top ~ At the top, there is a logo
  in the header, the logo is blue ~ the logo in the header is blue
  the button is red and the text is white ~ the text is white; the button is red
  the button is red and round ~ the button is round and red
  the Send button is disabled ~ Send button disabled
  the Send button is disabled ~ Send button: Disabled
  the logo is centred => pass ~ The logo is centered: PASS
  the logo is centred => fail ~ FAIL: the logo is centred
  a 27" monitor is shown ~ a 27" monitor is visible
  Search field [[100,100,500,160]] ~ the search field at [[104,97,495,165]]
  Search field [[100,100,500,160]] ~ "Search" field <|box|>[[101,100,500,160]]<|/box|>
  the knob [[400,400]] ~ the knob [[406,395]]
  the route [[10,10],[500,10],[500,800]] ~ the route [[12,9],[250,11],[498,12],[503,795]]
  2 stars [[10,10,50,50],[70,10,110,50]] ~ two stars [[70,11,110,50],[10,10,51,50]]
  “导出”链接是绿色的 ~ 链接“导出”为绿色。
  “导出”链接是绿色的 ~ 导出链接是绿色
  链接是绿色的 ~ 链接的颜色为绿色
  链接是绿色的 ~ 链接呈绿色
  链接是绿色的 ~ 有绿色的链接
  背景是浅蓝色 ~ 背景颜色为浅蓝色
  卡片的边框是红色 ~ 卡片边框为红色
  横幅上写着“缺货” ~ 横幅上写着"缺货"。
  横幅上写着“缺货” ~ 横幅显示“缺货”
  标题是“收件箱” ~ 标题显示为「收件箱」
  标题是“收件箱” ~ 标题文字为：“收件箱”
  标题是“收件箱” ~ “收件箱”是标题
  有4个警告 ~ 显示了四条警告
  有4个警告 ~ 警告有 4 个
  有4个警告 ~ 图中共有４个警告
  有4个警告 ~ 警告数量为4
  购物车有两件商品 ~ 购物车中有2件商品
  表格有二十一行 ~ 表格共有 21 行
  第三行被选中 ~ 第3行已选中
  进度是40% ~ 进度为 40％
  提交按钮已禁用 ~ 提交按钮处于禁用状态
  提交按钮已禁用 ~ 提交按钮是禁用的
  图标未居中 ~ 图标没有居中
  图标未居中 ~ 图标不是居中的
  没有警告 ~ 未显示警告
  头像在名称左侧 ~ 头像位于名称的左边
  头像在名称左侧 ~ 名称在头像右侧
  头像在名称左侧 ~ 名称左侧有头像
  图标在左上角 ~ 图标位于页面左上角
  图标在左上角 ~ 左上角有图标
  页眉中的图标是蓝色 ~ 在页眉中，图标为蓝色
  按钮是红色，文字是白色 ~ 文字为白色；按钮为红色
  图标居中 => pass ~ 图标已居中：通过
`);

/** Statements that differ, and of which at most one is true. */
export const opposed = pairs(`
  the "" button is blue ~ the "为" button is blue
  the title reads "1" ~ the title reads "a1"
  the title reads "12" ~ the title reads "Orders"
  bar A is taller than bar B ~ bar A is shorter than bar B
  the gate is open ~ the gate is shut
  the user is signed in ~ the user is signed out
  the upload succeeded ~ the upload failed
  上传成功 ~ 上传失败
  王五排在赵六前面 ~ 赵六排在王五前面
  4 warnings are shown ~ 6 warnings are shown
  4 warnings are shown ~ there are six warnings
  4 warnings are shown ~ no warnings are shown
  a warning is shown ~ no warning is shown
  the spinner is visible ~ the spinner is not visible
  the spinner is visible ~ the spinner is hidden
  the spinner is present ~ the spinner is missing
  the basket holds 2 items ~ there are 9 items in the basket
  the basket holds 2 items ~ the shopping basket has 9 items
  the basket lists 2 items ~ the basket lists 9 items
  3 errors and 2 warnings are shown ~ 2 errors and 3 warnings are shown
  3 errors and 2 warnings are shown ~ 4 errors and 1 warning are shown
  the total is 8.20 ~ the total is 82.0
  the total is 1,200 ~ the total is 1.200
  the total is $8 ~ the total is €8
  the total is 8 ~ the total is 8%
  the total is .5 ~ the total is 5
  the total is (8.20) ~ the total is 8.20
  the change is +3 ~ the change is -3
  the balance is - 3 ~ the balance is 3
  -7 is the balance ~ the balance is 7
  the version is 1.10 ~ the version is 1.1
  the PIN is 007 ~ the PIN is 7
  the time is 10:30 ~ the time is 10:03
  the time is 10:30 AM ~ the time is 10:30 PM
  the date is 2026-01-02 ~ the date is 2026-02-01
  the size is 5 MB ~ the size is 5 Mb
  the size is 5 MB ~ the size is 5 GB
  the delay is 5 s ~ the delay is 5 ms
  the area is 5 m² ~ the area is 5 m2
  the count is > 5 ~ the count is < 5
  error 503 is shown ~ error 502 is shown
  the code is xK9p ~ the code is Xk9P
  the code is ABCD ~ the code is abcd
  the user is Admin ~ the user is admin
  the file is a_b.txt ~ the file is a-b.txt
  the address is ann@a.io ~ the address is anne@a.io
  the grade is A ~ the grade is B
  the password is **** ~ the password is ******
  the banner reads "Sold out" ~ the banner reads "Sold Out"
  the banner reads "Sold out" ~ the banner reads "Sold  out"
  the banner reads "Sold out" ~ the banner reads "Sold out."
  the banner reads "Sold out" ~ the banner reads "Sold out "
  the banner reads "3 left" ~ the banner reads "three left"
  the banner reads "1,000" ~ the banner reads "1000"
  the banner reads "Ａ1" ~ the banner reads "A1"
  the banner reads 'the end' ~ the banner reads 'end'
  the banner reads the end ~ the banner reads end
  the banner reads "No "Foo" here" ~ the banner reads "No "foo" here"
  the banner reads "It's the end ~ the banner reads "It's end
  the title is Orders ~ the title is Order
  the title is "Inbox" ~ the page title is "Outbox"
  "Payment failed" is shown ~ "Payment faild" is shown
  row 1 reads "a", "b" ~ row 1 reads "b", "a"
  the tabs are Home, Help and About ~ the tabs are Help, Home and About
  the link is green ~ the link is blue
  the link is green ~ a blue link is shown
  the link is dark green ~ the link is light green
  the link is green ~ the link is not green
  the link is green ~ the link isn't green
  the Send button is enabled ~ the Send button in the form is disabled
  the toggle is on ~ the toggle is off
  the checkbox is checked ~ the checkbox is unchecked
  the order is pending ~ the order is shipped
  the animal is a cat ~ the animal is a dog
  sales rise in March ~ sales fall in March
  the arrow points left ~ the arrow points right
  the arrow points up ~ the arrow points down
  the text overflows the card ~ the text does not overflow the card
  the dialog has a shadow ~ the dialog has no shadow
  all rows are selected ~ not all rows are selected
  all rows are selected ~ no rows are selected
  a red button with blue text ~ a blue button with red text
  red button, blue text ~ blue button, red text
  the button is red and the text is blue ~ the button is blue and the text is red
  the avatar is left of the name ~ the avatar is right of the name
  the avatar is left of the name ~ the name is left of the avatar
  the avatar is left of the name ~ the avatar is above the name
  the avatar is left of the name ~ the avatar is not left of the name
  the name is below the avatar ~ the name is not below the avatar
  the logo is at the top left ~ the logo is at the top right
  the icon is inside the field ~ the icon is outside the field
  the menu covers the dialog ~ the dialog covers the menu
  "A" points to "B" ~ "B" points to "A"
  the second row is selected ~ the third row is selected
  the "Home" tab is selected ~ the "Help" tab is selected
  the logo is centred => pass ~ the logo is centred => fail
  the logo is centred ~ the logo is centred => fail
  gear icon [[900,20,940,60]] ~ gear icon [[860,20,900,60]]
  gear icon [[900,20,940,60]] ~ gear icon [[500,10,990,400]]
  gear icon [[900,20,940,60]] ~ gear icon [[100,100]]
  gear icon [[900,20,940,60]] ~ bell icon [[900,20,940,60]]
  dot [[100,100,108,108]] ~ dot [[108,100,116,108]]
  the knob [[400,400]] ~ the knob [[400,425]]
  the route [[10,10],[500,10],[500,800]] ~ the route [[500,800],[500,10],[10,10]]
  the route [[10,10],[500,10],[500,800]] ~ the route [[10,10],[10,800],[500,800]]
  start [[10,10]] and end [[500,800]] ~ start [[500,800]] and end [[10,10]]
  有4个警告 ~ 有六个警告
  有4个警告 ~ 没有警告
  购物车有两件商品 ~ 购物车里有九件商品
  共有一百五个 ~ 共有一百零五个
  有3个错误和2个警告 ~ 有2个错误和3个警告
  余额为负7 ~ 余额为7
  总价是8元 ~ 总价是8万元
  期限是3个月 ~ 期限是3月
  标题是“订单” ~ 标题是“定单”
  标题是“我的订单” ~ 标题是“我订单”
  标题是“你好，世界” ~ 标题是“你好,世界”
  验证码是xK9p ~ 验证码是Xk9P
  链接是绿色的 ~ 链接是蓝色的
  链接是绿色的 ~ 链接不是绿色的
  图标已居中 ~ 图标没有居中
  提交按钮可用 ~ 提交按钮不可用
  提交按钮已启用 ~ 提交按钮已禁用
  图标可见 ~ 图标不可见
  文字溢出 ~ 文字没有溢出
  订单已支付 ~ 订单未支付
  状态是待处理 ~ 状态是已发货
  页眉中有图标 ~ 页眉中没有图标
  图标在卡片中 ~ 图标不在卡片中
  头像在名称左侧 ~ 头像在名称右侧
  头像在名称左侧 ~ 名称在头像左侧
  头像在名称左侧 ~ 头像左侧有名称
  图标在左上角 ~ 图标在右下角
  猫在桌子上 ~ 猫在桌子下
  红色按钮，蓝色文字 ~ 蓝色按钮，红色文字
  菜单遮挡对话框 ~ 对话框遮挡菜单
  箭头向上 ~ 箭头向下
  第二行被选中 ~ 第三行被选中
  图标居中：通过 ~ 图标居中：不通过
`);

/** Statements that differ, and may both be true. */
export const compatible = pairs(`
  the header is blue ~ the footer is blue
  the header is blue ~ the footer is grey
  the link is green ~ the link is underlined
  the link is green ~ the link is not red
  the button is red ~ the button is round
  the button is red ~ the button text is white
  the "Save" button is blue ~ the "Cancel" button is grey
  the "Save" button is blue ~ the "Cancel" button is blue
  the left button is disabled ~ the right button is enabled
  a "Help" link is shown ~ an "About" link is shown
  a search field is shown ~ a warning icon is shown
  a search icon is shown ~ a warning icon is shown
  row 1 reads "Ann" ~ row 2 reads "Bob"
  row 1 is red ~ row 2 is red
  3 errors are shown ~ 5 warnings are shown
  the basket holds 2 items ~ the wishlist holds 9 items
  the title is "Inbox" ~ the title is bold
  the logo is at the top ~ the logo is on the left
  the logo is in the header ~ the logo is left of the title
  Save button [[100,100,200,150]] ~ Cancel button [[300,100,400,150]]
  Save button [[100,100,200,150]] ~ Save button [[150,125]]
  Save button [[100,100,200,150]] ~ Save button
  media_id=media_001; the bar is red ~ media_id=media_002; the bar is blue
  the logo is centred => pass ~ the title is bold => fail
  页眉是蓝色 ~ 页脚是灰色
  “保存”按钮是蓝色 ~ “取消”按钮是灰色
  第1行是“甲” ~ 第2行是“乙”
  有3个错误 ~ 有5个警告
  有搜索图标 ~ 有警告图标
`);

/** Statements that differ. Whether both can be true depends on the image. */
export const different = pairs(`
  line 3 is return x; ~ line 3 is return x
  the call is save(); ~ the call is save()
  the call is save() ~ the call is save
  the matrix is [[1,2],[3,4]] ~ the matrix is [[1,2],[3,9]]
  the link is green ~ the link may be green
  the link is green ~ the link appears green
  the link is green ~ the link was green
  the link is green ~ the link is green?
  the link is green ~ the link is "green"
  the text is bold ~ the text is "bold"
  the link is green ~ only the link is green
  all rows are selected ~ some rows are selected
  all rows are selected ~ the rows are selected
  not all rows are selected ~ all rows are not selected
  all buttons are red ~ all red buttons are shown
  at least 3 rows are shown ~ 3 rows are shown
  at least 3 rows are shown ~ at most 3 rows are shown
  about 30 rows are shown ~ 30 rows are shown
  row 3 is selected ~ 3 rows are selected
  the "3" button is shown ~ 3 buttons are shown
  the third row is red ~ three rows are red
  the second button is red ~ the second red button is shown
  the button is not red ~ no red button is shown
  the button is red, not blue ~ the button is blue, not red
  the header and the footer are red ~ a header and a red footer are shown
  the red car follows the truck ~ the car follows the red truck
  the button above the text is red ~ the button is above the red text
  the text of the red button [[1,1,90,90]] ~ the button text is red [[1,1,90,90]]
  the open button is shown ~ the button is open
  the button shows an icon ~ the button is an icon
  the dialog contains "Error" ~ the dialog reads "Error"
  the "Save" button reads "Cancel" ~ the "Cancel" button reads "Save"
  option A is selected ~ the option is selected
  the Display tab is selected ~ the Show tab is selected
  the display tab is selected ~ the tab is selected
  Show button is blue ~ the button is blue
  the Orders tab is selected ~ the Order tab is selected
  the orders tab is selected ~ the order tab is selected
  the "Save" button is blue ~ the "save" button is blue
  the answer is no ~ there is no answer
  no, the button is red ~ no button is red
  the cat is on the box ~ the cat is in the box
  3 items left ~ 3 items are on the left
  the caption is in the image ~ a caption is shown
  the image has a red border ~ the border is red
  the page shows "Error" ~ the page is "Error"
  the man holds a cup ~ the cup holds a man
  the sum is 2 + 3 ~ the sum is 2 - 3
  the sum is 2**3 ~ the sum is 23
  the status is ✓ ~ the status is ✗
  the title is cut off... ~ the title is cut off
  the icon is 20px left of the logo ~ the icon is left of the logo
  有关闭按钮 ~ 按钮是关闭的
  链接是绿色 ~ 链接可能是绿色
  所有行都被选中 ~ 部分行被选中
  至少有3行 ~ 有3行
  有3行 ~ 有3列
  第3行被选中 ~ 3行被选中
  不是所有行都选中 ~ 所有行都不是选中
  有上传按钮 ~ 有下载按钮
  文字是“模糊” ~ 文字是模糊的
  红色按钮的文字是粗体 ~ 按钮的红色文字是粗体
  蓝色页眉中有按钮 ~ 页眉中的按钮是蓝色
  三五个图标 ~ 35个图标
  用户在线 ~ 用户离线
`);
