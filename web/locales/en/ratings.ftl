## The fixed scale of the bots' ratings

which-games-are-rated = Public games count if they begin from the arena's own openings, or with Swap2.
scale-league = Ratings are on a fixed scale: the marked house bots are pinned where their league put them, with house/random at 0. The 95% intervals take the pins as exact.
scale-random = No league of the house bots holds for these conditions, so house/random alone is pinned, at 0. The 95% intervals are of the distance from it.
scale-none = No pinned house bot has played here, so these ratings are not on the fixed scale. They and their 95% intervals are relative to a mean of 1500.
badge-pinned = Pinned
off-the-scale = not on the fixed scale, but relative to a mean of 1500
on-random-alone = measured from house/random alone
relative-history = Ratings off the fixed scale
relative-history-caption = Each was relative to the mean of other bots at the time, so they compare neither with each other nor with the fixed scale
