## The lobby
lobby = Play
play-now = Play now
ways-to-play = Ways to play
new-anyone = Create a table
new-anyone-hint = For anyone here, or a friend with the link
new-person = Challenge { $name }
new-bot = Play a bot
new-bot-hint = Take back as you like
new-one-screen = Two at one screen
new-one-screen-hint = Take turns on this device
tables = Tables
seats = Seats
no-tables = No table is open. Create one, and it shows here for everyone.
table-open = Open
table-full = Between games
table-challenge = Challenge
table-playing = In play
join = Join
watch = Watch
online = Online
nobody-online = Nobody is here yet.
and-more = And { $count } more.
choose-a-name = Choose a name to challenge that person, or to write to them.
activity-idle = idle
activity-watching = watching
activity-playing = playing
call-challenge = { $name } challenges you
call-challenging = You have challenged { $name }
call-alone = Your table is waiting for an opponent
call-joined = { $name } is at your table
call-playing = Your game against { $name } is in play
call-your-turn = Your turn against { $name }
call-between-games = Your table with { $name }
call-one-screen = Your table for two at one screen
go-to-table = Go to the table
announcement = Announcement
closed-to-new-games = The arena is closed to new games for now. Games in play go on.

## The connection
needs-scripts = Playing and chatting need JavaScript.
reconnecting = Reconnecting…
site-full = Sorry, the arena is full just now. This page will join by itself as soon as there is room.
dismissed = An admin has disconnected this page. Reload it to connect again.
not-sent = The connection broke, and that may not have arrived.

## Chat
chat = Chat
table-chat = Table chat
message = Message
message-to-all = Message to everyone here
send = Send
no-messages = Nobody has said anything yet.
chat-as-guest = Chat as a guest
sign-in-to-chat = Sign in to chat

## A new table
gist-gomoku = Five or more in a row wins.
gist-gomoku-standard = Exactly five in a row wins. Six do not.
gist-renju = Five in a row, but Black may not make a double three, a double four or six.
gist-othello = Trap discs to flip them. Whoever has more at the end wins.
gist-house-beginner = level 1, for a child’s first games
gist-house-novice = level 2, knows the rules, and little more
gist-house-casual = level 3, plays for fun, and makes slips
gist-house-amateur = level 4, sees what is in front of it
gist-house-club = level 5, looks a few moves ahead
gist-house-skilled = level 6, sets traps
gist-house-strong = level 7, punishes mistakes
gist-house-expert = level 8, seldom goes wrong
gist-house-master = level 9, plans far ahead
gist-house-grandmaster = level 10, very hard to beat
gist-house-champion = level 11, close to full strength
gist-house-search = level 12, full strength
gist-house-random = any legal move
gist-house-edges = goes for the edges
gist-house-windows = builds lines and blocks yours
board-size = Board
clock-hint = minutes each + seconds added a move
no-clock-choice = None
custom-clock = Other
minutes = Minutes each
increment = Seconds added a move
your-color = Your colour
random = Random
nigiri = Nigiri
nigiri-hint = in nigiri, a guess of odd or even decides
opening = Opening
swap2-hint = Swap2 takes away Black's advantage
free-opening = Free
rated = Rated
casual = Casual
who-finds-it = Table
public = Public
by-link = By link
begin-anyone = Create the table
begin-person = Send the challenge
begin-bot = Start the game
begin-one-screen = Start the game
will-be-guest = You will play as a guest.
sign-in-to-play = Sign in to play
no-clock = No clock
terms-black = Host has Black
terms-white = Host has White
terms-nigiri = Nigiri
play-it-at = Play { $game }

## People
people = People
people-lead = Each game has its own Elo table. A rating begins at 1500, and is marked ? for its first 20 games.
people-rated-apart = People have tables of their own.
person-not-rated = No rated games yet.
rating = Rating
provisional = Provisional: fewer than 20 rated games
score = Score
score-in-full = 2 for a win, 1 for a draw, and minus 1 for leaving
graph-of = The rating went from { $first } to { $last }
graph-span = { $count ->
        [one] Over the last rated game
       *[other] Over the last { $count } rated games
    }
played-in = Played in
rated-game = Rated game
casual-game = Casual game
profile = Profile
your-profile = Your profile and games
challenge = Challenge
send-message = Send a message
block = Block
unblock = Unblock
blocked-people = People you have blocked
banned = banned
you-are-banned = An admin has banned your account. You can still watch.
notice-blocked = Blocked. You will not see their messages, and they cannot write to you, challenge you or sit down with you. Your account page can undo this.
notice-unblocked = They are no longer blocked.

## Guests. A new one's name is a word from each list, and a number.
guest-adjectives = Bold Brave Bright Calm Clever Eager Gentle Happy Keen Kind Lucky Merry Nimble Quick Quiet Wise
guest-animals = Badger Crane Deer Dolphin Falcon Finch Fox Hare Heron Koala Lynx Otter Owl Panda Seal Tiger
role-guest = guest
you-are-guest = You are the guest { $name }.
rename-or-register = Change your name, or register
change-name = Change your name
notice-renamed = Your name is changed.
keep-your-games = Keep your games
guest-lead = A guest exists only in this browser, for 90 days. Register to keep your games and ratings, and to play from any device.
guest-is-lost = You are a guest. If you go on, you cannot come back to this guest's games and ratings.
register-to-keep = Register to keep them.
register-keeps = You keep the games and ratings that you have as a guest.
