## Chat
chat = 聊天
table-chat = 本桌聊天
message = 消息
message-to-all = 对这里的所有人说
send = 发送
no-messages = 还没有人发言。
chat-as-guest = 以游客身份聊天
sign-in-to-chat = 登录后可以聊天
