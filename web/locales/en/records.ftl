## The archive
search-person = Player
search-from = From
search-to = To
search-any = Any
search-games = Search
outcome-black = Black wins
outcome-white = White wins
outcome-draw = Drawn
outcome-won = Won by that player or bot
outcome-lost = Lost by that player or bot
no-game-fits = No game fits this search.

## Downloads
download-all = Download them all:
download-records = Download the records
formats-by-family = JSON has every game. SGF and pos have those of Gomoku and Renju, and the others those of Othello.
json-keeps-all = JSON keeps everything. The others are for other programs.
save-the-game = Save the game
format-json = JSON
format-psq = PSQ
format-sgf = SGF
format-pos = pos
format-ggf = GGF
format-pgn = Othello PGN
format-transcript = transcript
format-wthor = WTHOR
format-csv = CSV

## A game's page
about-the-game = The game
save-and-share = Save and share
picture = Picture of the position
link-to-move = Link to this move
replay-keys = Keys: ← and → step, Home and End jump, P plays, N numbers the stones, and Esc leaves your own line.
move-numbers = Numbers
try-a-line = Try a line
back-to-the-game = Back to the game
own-line = Your own line, after move { $ply }
own-move = not in the game
no-answer = The arena did not answer. Try again.
status-unfinished = Unfinished
played-on-from = played on from a saved position (move { $count })
chart-times = Time per move
chart-times-hint = the longest took { $longest }
chart-evaluations = The players' evaluations
chart-evaluations-hint = up is good for Black
fact-event = Event
fact-round = Round
fact-date = Date
fact-place = Place
fact-title = Title
fact-source = Source
fact-copyright = Copyright
fact-opening_rule = Opening rule
fact-komi = Komi
fact-theoretical_score = Black's score with a perfect endgame

## Review
review = Review
review-by = by house/search
review-graph = Who was ahead after each move
ask-for-review = Review the game
review-hint = house/search marks the mistakes, and shows better moves.
review-failed = The last review could not be finished.
review-waiting = waiting its turn
review-working = going through the moves
look-again = Look again
mistakes = Mistakes
no-mistakes = It found no mistake.
gravity-mistake = Mistake
gravity-blunder = Blunder
better-was = { $better } was better
review-mistake = A mistake: { $better } was better. { $before } → { $after }
review-blunder = A blunder: { $better } was better. { $before } → { $after }
outlook-even = Even
outlook-discs = { $color } +{ $discs }
outlook-chance = { $color } { $percent }%
outlook-win = { $moves ->
        [0] { $color } has won
       *[other] { $color } wins within { $moves }
    }

## Playing on
play-on = Play on from here
play-on-against = Opponent
to-move-after = { $color } to move, after move { $count }
saved-clock = Black { $black }, White { $white }, +{ $increment } s

## Opening files
open-a-game = Open a game
open-another = Open another
open-lead = A game saved here, PSQ, SGF, GGF, Othello PGN, WTHOR, or a list of moves. The format is told from the content.
choose-or-drop = Choose files, or drop them here
wthor-hint = With a WTHOR year, add WTHOR.JOU and WTHOR.TRN for the names.
or-paste = Or paste
rule = Rule
encoding = Encoding
from-the-file = From the file
as-fits = As fits
open-it = Open
opening-files = Opening…
open-terms = Up to { $mib } MiB. The arena keeps it for { $days } days, for anyone who has its link.
files-too-large = These files are over the limit of { $mib } MiB.
opened-file = File
kept-for = kept for { $days } days
pasted-text = Pasted text
many-files = { $count } files
assumed = assumed
assumed-game = The file does not give the rule, so { $variant } is assumed.
assumed-size = The file does not give the board's size, so { $variant } is assumed.
assumed-both = The file gives neither the rule nor the board's size, so { $variant } is assumed.
assumed-in = The rule or the board's size is assumed in { $count } of the games, since the file does not give it.
read-otherwise = Read it another way
read-as-this = Read it so
refused-count = Not opened: { $count }
and-so-many-more = And { $count } more.
at-line = Line { $line }: { $cause }
