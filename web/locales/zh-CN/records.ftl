## The archive
search-person = 棋手
search-from = 起始日期
search-to = 截止日期
search-any = 不限
search-games = 搜索
outcome-black = 黑方胜
outcome-white = 白方胜
outcome-draw = 和棋
outcome-won = 该棋手或机器人获胜
outcome-lost = 该棋手或机器人告负
no-game-fits = 没有符合条件的对局。

## Downloads
download-all = 全部下载：
download-records = 下载棋谱
formats-by-family = JSON 包含全部对局；SGF 和 pos 只含五子棋与连珠，其余格式只含黑白棋。
json-keeps-all = JSON 保留全部信息，其他格式供别的软件使用。
save-the-game = 保存棋谱
format-json = JSON
format-psq = PSQ
format-sgf = SGF
format-pos = pos
format-ggf = GGF
format-pgn = 黑白棋 PGN
format-transcript = 着法串
format-wthor = WTHOR
format-csv = CSV

## A game's page
about-the-game = 对局信息
save-and-share = 保存与分享
picture = 局面图片
link-to-move = 这一手的链接
replay-keys = 快捷键：← → 单步，Home、End 跳到首尾，P 自动播放，N 显示手数，Esc 退出试下。
move-numbers = 手数
try-a-line = 试下
back-to-the-game = 回到对局
own-line = 试下（第 { $ply } 手之后）
own-move = 试下的着法
no-answer = 平台没有响应，请重试。
status-unfinished = 未结束
played-on-from = 从保存的局面（第 { $count } 手）续下
chart-times = 每手用时
chart-times-hint = 最长 { $longest }
chart-evaluations = 双方的评估
chart-evaluations-hint = 向上表示黑方占优
fact-event = 赛事
fact-round = 轮次
fact-date = 日期
fact-place = 地点
fact-title = 标题
fact-source = 来源
fact-copyright = 版权
fact-opening_rule = 开局规则
fact-komi = 贴目
fact-theoretical_score = 完美尾盘下黑方的得分

## Review
review = 复盘分析
review-by = 由 house/search 完成
review-graph = 每一手之后的形势
ask-for-review = 复盘分析
review-hint = house/search 会标出失误，并给出更好的着法。
review-failed = 上一次分析未能完成。
review-waiting = 排队中
review-working = 正在分析
look-again = 刷新
mistakes = 失误
no-mistakes = 没有发现失误。
gravity-mistake = 失误
gravity-blunder = 大错
better-was = 应下 { $better }
review-mistake = 失误，应下 { $better }。{ $before } → { $after }
review-blunder = 大错，应下 { $better }。{ $before } → { $after }
outlook-even = 均势
outlook-discs = { $color } +{ $discs } 子
outlook-chance = { $color }胜率 { $percent }%
outlook-win = { $moves ->
        [0] { $color }已胜
       *[other] { $color } { $moves } 手内必胜
    }

## Playing on
play-on = 从这里续下
play-on-against = 对手
to-move-after = 第 { $count } 手之后，轮到{ $color }
saved-clock = 黑方 { $black }，白方 { $white }，每手加 { $increment } 秒

## Opening files
open-a-game = 打开棋谱
open-another = 打开别的棋谱
open-lead = 支持本站保存的棋谱、PSQ、SGF、GGF、黑白棋 PGN、WTHOR 和着法串，格式按内容自动识别。
choose-or-drop = 选择文件，或拖到这里
wthor-hint = 打开 WTHOR 时，请同时选上 WTHOR.JOU 和 WTHOR.TRN 以显示姓名。
or-paste = 或粘贴内容
rule = 规则
encoding = 编码
from-the-file = 按文件
as-fits = 自动
open-it = 打开
opening-files = 正在打开…
open-terms = 上限 { $mib } MiB。文件保留 { $days } 天，有链接的人都能查看。
files-too-large = 文件总大小超过了 { $mib } MiB 的上限。
opened-file = 文件
kept-for = 保留 { $days } 天
pasted-text = 粘贴的内容
many-files = { $count } 个文件
assumed = 推定
assumed-game = 文件没有注明规则，暂按{ $variant } 处理。
assumed-size = 文件没有注明棋盘大小，暂按{ $variant } 处理。
assumed-both = 文件没有注明规则和棋盘大小，暂按{ $variant } 处理。
assumed-in = 有 { $count } 局的规则或棋盘大小是推定的，因为文件没有注明。
read-otherwise = 换一种方式读取
read-as-this = 照此读取
refused-count = 未能打开：{ $count }
and-so-many-more = 另有 { $count } 项。
at-line = 第 { $line } 行：{ $cause }

## Refusals
refusal-review-unfinished = 只有已结束的对局才能分析。
refusal-reviews-waiting = 你排队中的分析太多了，请等其中一个完成。
refusal-reviews-full = 分析队列已满，请稍后再试。
refusal-nobody-named = 按胜负搜索时，请填写棋手或机器人。
refusal-no-game-yet = 这张棋桌还没有开始对局。
refusal-unfit-format = 这种格式无法保存所选对局，请改用 JSON。
refusal-file-is-gone = 找不到这个文件。打开的文件只保留几天，请重新打开。
refusal-nothing-to-open = 请选择文件，或粘贴棋谱。
refusal-too-many-files = 一次打开的文件太多了。
refusal-no-game-opens = 没有一局能够读取。
