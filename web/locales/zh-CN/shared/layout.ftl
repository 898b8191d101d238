## Alerts about one's own tables
alert-challenge = { $name } 向你发起挑战
alert-challenging = 你已向 { $name } 发起挑战
alert-alone = 你的棋桌正在等待对手
alert-joined = { $name } 在你的棋桌上
alert-playing = 你与 { $name } 的对局正在进行
alert-your-turn = 与 { $name } 的对局轮到你了
alert-between-games = 你与 { $name } 的棋桌
alert-one-screen = 你的双人同屏棋桌

## The connection
needs-scripts = 下棋和聊天需要启用 JavaScript。
reconnecting = 正在重新连接……
site-full = 抱歉，当前在线人数已满。一有空位，本页会自动连接。
dismissed = 管理员已断开本页的连接。刷新页面可重新连接。
not-sent = 连接中断，刚才的操作可能没有送达。

## Around every page
language-name = 简体中文
comma = ，
sections = 栏目
skip-to-main = 跳到正文
tournaments = 比赛
ratings = 等级分
bots = 机器人
games = 对局
about = 关于
more = 更多
all = 全部
error-title = 错误 { $status }
back-to-front = 返回首页
