swap2-told-place-three = { $name } opened with { $stones }
swap2-told-place-two = { $name } added { $stones } and handed the choice back
swap2-told-black = { $name } took Black
swap2-told-white = { $name } took White
swap2-by-default = the arena answered for it
swap2-asked = { $name } is to answer
swap2-unanswered = { $name } gave no legal answer in time
move-placed = placed by { $name } in Swap2
