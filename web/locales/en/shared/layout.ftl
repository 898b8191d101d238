## Alerts about one's own tables
alert-challenge = { $name } challenges you
alert-challenging = You have challenged { $name }
alert-alone = Your table is waiting for an opponent
alert-joined = { $name } is at your table
alert-playing = Your game against { $name } is in play
alert-your-turn = Your turn against { $name }
alert-between-games = Your table with { $name }
alert-one-screen = Your table for two at one screen

## The connection
needs-scripts = Playing and chatting need JavaScript.
reconnecting = Reconnecting…
site-full = Sorry, the arena is full just now. This page will join by itself as soon as there is room.
dismissed = An admin has disconnected this page. Reload it to connect again.
not-sent = The connection broke, and that may not have arrived.

## Around every page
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
