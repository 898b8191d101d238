## The archive
search-person = 棋手
search-from = 起始日期
search-to = 截止日期
search-any = 不限
search-games = 搜索
no-game-fits = 没有符合条件的对局。

## Downloads
json-keeps-all = JSON 保留全部信息，其他格式供别的软件使用。

## A search of the archive for a name that nobody has.
search-unknown-bot = 对局库中没有机器人 { $name }。
search-unknown-person = 没有名为 { $name } 的棋手。
search-did-you-mean = 你要找的是不是：
search-see-bots = 查看机器人列表
