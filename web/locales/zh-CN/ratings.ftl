## The fixed scale of the bots' ratings

which-games-are-rated = 只计入使用本站开局库或 Swap2 的公开对局。
scale-league = 等级分采用固定标尺：带标记的内置机器人固定在其联赛测得的分数上，house/random 为 0。95% 区间把这些固定分视为准确值。
scale-random = 没有适用于这些条件的内置机器人联赛，因此只有 house/random 固定为 0。95% 区间表示与它的差距。
scale-none = 还没有固定分的内置机器人在此对局，因此这些等级分不在固定标尺上。等级分及其 95% 区间以平均分 1500 为基准。
badge-pinned = 固定分
off-the-scale = 不在固定标尺上，以平均分 1500 为基准
on-random-alone = 仅以 house/random 为基准
relative-history = 固定标尺之外的等级分
relative-history-caption = 每个分数都以当时其他机器人的平均分为基准，因此彼此之间以及与固定标尺都不可比较
