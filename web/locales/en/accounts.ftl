## People
person-not-rated = No rated games yet.
graph-of = The rating went from { $first } to { $last }
graph-span = { $count ->
        [one] Over the last rated game
       *[other] Over the last { $count } rated games
    }
your-profile = Your profile and games
challenge = Challenge
send-message = Send a message
block = Block
unblock = Unblock
blocked-people = People you have blocked
banned = banned
notice-blocked = Blocked. You will not see their messages, and they cannot write to you, challenge you or sit down with you. Your account page can undo this.
notice-unblocked = They are no longer blocked.

## Guests. A new one's name is a word from each list, and a number.
guest-adjectives = Bold Brave Bright Calm Clever Eager Gentle Happy Keen Kind Lucky Merry Nimble Quick Quiet Wise
guest-animals = Badger Crane Deer Dolphin Falcon Finch Fox Hare Heron Koala Lynx Otter Owl Panda Seal Tiger
role-guest = guest
change-name = Change your name
notice-renamed = Your name is changed.
keep-your-games = Keep your games
guest-lead = A guest exists only in this browser, for 90 days. Register to keep your games and ratings, and to play from any device.
guest-is-lost = You are a guest. If you go on, you cannot come back to this guest's games and ratings.
register-to-keep = Register to keep them.
register-keeps = You keep the games and ratings that you have as a guest.

## Accounts
password = Password
new-password = New password
old-password = Present password
password-hint = at least 8 characters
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
retention-note = Days until deletion: { $talk } for chat and the event log, { $logs } for bots' logs, and { $guests } for a guest's account.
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
user = User
save = Save

## Other words
deleted-account = deleted account
link-empties-inbox = It also empties your inbox, so that whoever made this link cannot read your private messages.
notice-signed-in-elsewhere = You are also signed in somewhere else. Your account page can end that sign-in.
notice-password-changed = Your password is changed, and your other sign-ins are ended.
latest-games = Latest games
