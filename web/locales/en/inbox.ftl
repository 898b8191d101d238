## Private conversations
inbox-note = Only the two of you can read a conversation on this site. A message is kept for { $days ->
        [one] a day
       *[other] { $days } days
    }.
conversation = Conversation
no-conversations = You have no conversations. Type a name above, or choose one in the lobby.
write-to-name = Write to (name)
find-person = Find
private-message = Private message
written-by-you = You
unread = unread
earlier-messages = Earlier messages
latest-messages = Latest messages
delete-conversation = Delete
confirm-delete-conversation = Delete this conversation from your inbox? The other person keeps it.
barrier-deleted = This account has been deleted, and its messages with it.
barrier-banned = This person is banned. Their messages are hidden, and they cannot read yours.
barrier-blocking = You have blocked this person. Their messages are hidden, and neither of you can write.
barrier-blocked = This person has blocked you.
