## The frame of every page
language-name = English
comma = {", "}
sections = Sections
skip-to-main = Skip to the content
tournaments = Tournaments
ratings = Ratings
bots = Bots
games = Games
about = About
more = More
all = all
error-title = Error { $status }
back-to-front = Back to the front page
notice-signed-in-elsewhere = You are also signed in somewhere else. Your account page can end that sign-in.
notice-password-changed = Your password is changed, and your other sign-ins are ended.
notice-role-saved = The role is saved.

## The games and their conditions
title-gomoku = Gomoku
title-gomoku-standard = Standard Gomoku
title-renju = Renju
title-othello = Othello
black = Black
white = White
limit-move-time = { $time } a move
limit-startup = { $time } to start
limit-moves = drawn at { $moves } moves
clock-metered = metered
clock-real = real time

## The front page
front-title = Gomoku, Renju and Othello
front-heading = Gomoku, Renju and Othello, for people and bots
front-lead = Play a friend, a stranger or a bot. Or upload a bot of your own, and see how it rates.
latest-tournaments = Latest tournaments

## Tournaments
tournament = Tournament
kind-of-game = Game
organizer = Organizer
started = Started
state = State
games-played = Games played
progress = { $played } of { $count } games
no-tournaments = No tournaments yet. An organizer starts one with
standings = Standings
cross-table = Cross table
points-against = Points against
record-against = Against { $name }: { $wins } won, { $draws } drawn, { $losses } lost
latest-games = Latest games
settings = Settings
games-per-pair = Games per pair
seed = Seed
pace = Shown at
pace-of = a move every { $pace }
faults = { $name } lost { $games ->
        [one] 1 game
       *[other] { $games } games
    } by a fault ({ $ending }). In game { $first } it { $reason }.
see-the-game = See the game

## Standings and Elo tables
bot = Bot
elo = Elo
interval = 95% interval
interval-of = 95% interval: { $low } to { $high }
points = Points
game-count = Games
record = W–D–L
record-in-full = Won, drawn, lost
group = Group
unlinked-groups = No games link some of these bots yet. Ratings compare only within a linked group.
repeats = { $count } of the games repeated an earlier one move for move. They count as points, but not as evidence for the ratings.
ratings-lead = Elo fitted to all results at once. Each board size and clock has its own table.
every-game = All
rated-games = { $count ->
        [one] 1 game
       *[other] { $count } games
    }
no-ratings = No rated games yet.

## A game
against = { $black } against { $white }
result = Result
moves = Moves
watch-live = Watch live
no-games = No games yet.
the-board = The board
game-number = Game { $number }
waiting-for-first-game = Waiting for the first game
status-in-play = In play
status-waiting = Waiting to be played
status-at-move = { $status } · move { $ply }
status-replay = Replay · move { $ply } of { $count }
result-black = Black wins: { $how }
result-white = White wins: { $how }
result-draw = Drawn: { $how }
how-fault = { $loser } { $deed } ({ $ending })
how-time = { $loser } ran out of time
how-abandoned = { $loser } left
how-resign = { $loser } resigned
how-empties = { $score } ({ $discs } on the board)
ending-five = five in a row
ending-discs = disc count
ending-board-full = board full
ending-move-limit = move limit
ending-forbidden = forbidden move
ending-illegal-move = illegal move
ending-time = out of time
ending-memory = out of memory
ending-crash = crash
ending-resign = resignation
ending-abandoned = abandoned
ending-agreed = by agreement
replay = Replay
first-position = First position
previous-move = Previous move
next-move = Next move
last-move = Last move
play = Play
pause = Pause
move = Move
start = Start
pass = pass
move-given = given opening
move-forced-pass = no legal move
move-evaluation = evaluation { $value }
move-depth = depth { $value }
move-line = expects { $value }
clock = Clock
finished-at = Finished

## Accounts
name = Name
name-hint = letters in any script, digits, - and _
password = Password
new-password = New password
old-password = Present password
password-hint = at least 8 characters
sign-in = Sign in
sign-out = Sign out
register = Register
new-here = New here?
registered-already = Registered already?
forgotten-password = If you have forgotten your password, an admin can make you a link that sets a new one.
setup-title = Make the first admin
setup-lead = This link works once. The admin starts tournaments, and makes other users organizers.
password-for = A password for { $name }
set-password = Set it
change-password = Change the password
password-note = This ends all other sign-ins. API tokens keep working until they are revoked.
role-player = player
role-organizer = organizer
role-admin = admin
your-bots = Your bots
tokens = API tokens
tokens-hint = for the command line and for scripts
token-shown-once = Copy this now. The token is not shown again.
label = Label
label-hint = What it is for
no-label = No label
since = Since
action = Action
revoke = Revoke
make-token = Make a token
sign-ins = Sign-ins
browser = Browser
unknown-browser = Unknown browser
this-one = this one
end-sign-in = End
your-data = Your data
export-lead = One JSON file of your account, ratings, games, messages, bots and tournaments, with links to the moves and the modules.
export-data = Export your data
retention-note = Days until deletion: { $talk } for chat and the event log, { $logs } for bots' logs, and { $guests } for a guest's account.
delete-account = Delete your account
deletion-lead = Your name, ratings and messages go, and you lose any game in play. Finished games stay, without your name, since they are your opponents' too.
deletion-of-bots = Your bots' results and your tournaments stay too. The bots are retired, and their modules are erased unless they entered a tournament. Your bots' names stay, and so does what an organizer wrote of you on a roster.
deletion-after-tournament = First let your tournament end, or cancel it. If you are no longer an organizer, ask an admin to:
deletion-after-admin = You are the only admin. First give that role to someone who can sign in.
confirm-with-name = Type { $name } to confirm
confirm-with-password = Confirm with your password
deletion-is-final = This cannot be undone.
delete-for-good = Delete for good
notice-account-deleted = Your account is deleted.
users-and-roles = Users and roles
roles-lead = A player uploads bots. An organizer also starts tournaments. An admin also gives roles, and has the console.
user = User
role = Role
role-of = Role of { $name }
save = Save
password-link = Password link
password-link-for = Give this link to { $name }. It sets a new password, once, within two days.

## About
about-title = About Arena
about-lead = Version { $version }. A place for Gomoku, Renju and Othello bots, and the people around them.
rules-gomoku = Black moves first, and the players take turns to place a stone on an empty point. The first to have five or more in a row, across, down or diagonally, wins. A full board is a draw.
rules-gomoku-standard = As Gomoku, but only exactly five in a row wins. Six or more count for nothing, and play goes on.
rules-renju = As Gomoku, on 15×15, but Black may not make two open threes at once, two fours at once, or six or more in a row. A move that makes exactly five always wins. White has no such limits, and also wins with six or more.
rules-othello = Black moves first. A move must trap a line of the opponent's discs between the new disc and another of your own, and flips every line that it traps. A player with no move passes. When neither can move, the one with more discs wins, and is scored the empty squares too.
