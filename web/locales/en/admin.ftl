## The operator's console
notice-done = Done.
status = Status
takes-new-games = Open to new games
server = Server
uptime = up { $days ->
        [0] {""}
        [one] 1 day,{" "}
       *[other] { $days } days,{" "}
    }{ $time }
close-to-new-games = Close to new games
open-to-new-games = Open again
shut-down = Shut down
confirm-shut-down = Shut the arena down? Games and clocks stop where they are. Only someone at the machine can start it again.
shutting-down = The arena is shutting down
shutting-down-lead = Games in play go on from where they are when it is started again. Nobody is charged for the time between.
announcement-hint = on every page, until you save an empty one
announce = Announce
access = Access
sign-up = Sign-up
sign-up-hint = there are new guests only while it is open
sign-up-open = Open
sign-up-invite-only = Invite-only
sign-up-closed = Closed
set-quota = Set the quota
quota-of-player = Each player's quota
quota-of-organizer = Each organizer's and admin's quota
quota-uploads_per_day = Uploads a day
quota-storage_mib = Storage, in MiB
quota-queued_games = Queued games
quota-log_mib = Bots' logs, in MiB
retention = Retention
retention-hint = games are kept for good
retention-talk_days = Days to keep chat and events
retention-bot_log_days = Days to keep bots' logs
set-retention = Set the retention
connection-limit = Limit on connections
grace-seconds = Grace period, in seconds
make-invitation = Make an invitation
invitation-made = Anyone can register with this link for 14 days, or until you make another. Copy it now.
connections = Connections
no-connections = Nobody is connected.
address = Address
port = Port
visitor = visitor
disconnect = Disconnect
mute = Mute
unmute = Unmute
ban = Ban
unban = Lift the ban
confirm-ban = Ban { $name }? They lose their games in play, and can only watch.
that-person = that person
sanctions = Muted and banned
no-sanctions = Nobody is muted or banned.
public-chat = Public chat
event-log = Event log
no-events = Nothing has happened.
clear-log = Clear from view

## The event log
event-started = The server started at { $address }.
event-stopped = The server at { $address } stopped.
event-guest = { $name } came in as a guest.
event-renamed = { $old } is now { $name }.
event-registered = { $name } registered.
event-signed-in = { $name } signed in.
event-table-opened = { $name } opened the table { $code }.
event-game-ended = Game { $id } ended: { $black } against { $white }.
event-role-set = { $admin } gave { $name } the role { $role }.
event-password-link = { $admin } made a password link for { $name }.
event-announced = { $admin } announced: { $text }
event-announcement-withdrawn = { $admin } withdrew the announcement.
event-bot-uploaded = { $version } was uploaded, with { $bytes } bytes.
event-quota-set = { $admin } set the quota of each { $role } to { $uploads } uploads a day, { $mib } MiB and { $games } queued games.
event-quotas-set = { $admin } set the quota of each { $role } to { $uploads } uploads a day, { $mib } MiB of modules, { $logs } MiB of logs and { $games } queued games.
event-access-set = { $admin } set sign-up to { $sign_up }, the limit to { $limit } connections, and the grace period to { $grace } s.
event-retention-set = { $admin } set the retention to { $talk } days for chat and events, and { $logs } for bots' logs.
event-account-deleted = { $name } deleted their account.
event-invited = { $admin } made an invitation.
event-closed = { $admin } closed the arena to new games.
event-opened = { $admin } opened the arena to new games.
event-shut-down = { $admin } shut the arena down.
event-log-cleared = { $admin } cleared the log from view.
event-disconnected = { $admin } disconnected { $name }.
event-muted = { $admin } muted { $name }.
event-unmuted = { $admin } unmuted { $name }.
event-banned = { $admin } banned { $name }.
event-unbanned = { $admin } lifted the ban on { $name }.

## Other words
notice-role-saved = The role is saved.
roles-lead = A player uploads bots. An organizer also starts tournaments. An admin also gives roles, and has the console.
role = Role
role-of = Role of { $name }
password-link = Password link
password-link-for = Give this link to { $name }. It sets a new password, once, within two days.
event-set-aside = Game { $number } of tournament { $tournament } was set aside: { $cause }.
