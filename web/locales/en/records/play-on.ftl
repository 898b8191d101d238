## Playing on
play-on = Play on from here
play-on-against = Opponent
to-move-after = { $color } to move, after move { $count }
saved-clock = Black { $black }, White { $white }, +{ $increment } s
