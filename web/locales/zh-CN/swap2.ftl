swap2-told-place-three = { $name } 开局摆下 { $stones }
swap2-told-place-two = { $name } 再下 { $stones }，交还选择权
swap2-told-black = { $name } 选择执黑
swap2-told-white = { $name } 选择执白
swap2-by-default = 由平台代为决定
swap2-asked = 等待 { $name } 作答
swap2-unanswered = { $name } 未能按时给出有效回答
move-placed = { $name } 在 Swap2 开局中摆下
