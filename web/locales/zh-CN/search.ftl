## A search of the archive for a name that nobody has.
search-unknown-bot = 对局库中没有机器人 { $name }。
search-unknown-person = 没有名为 { $name } 的棋手。
search-did-you-mean = 你要找的是不是：
search-see-bots = 查看机器人列表
