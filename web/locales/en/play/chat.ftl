## Chat
chat = Chat
table-chat = Table chat
message = Message
message-to-all = Message to everyone here
send = Send
no-messages = Nobody has said anything yet.
chat-as-guest = Chat as a guest
sign-in-to-chat = Sign in to chat
