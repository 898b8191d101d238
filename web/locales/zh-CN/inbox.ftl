## Private conversations
inbox-note = 在本站，对话只有你们两人能看到。消息保留 { $days } 天。
conversation = 对话
no-conversations = 还没有对话。在上方输入名字，或在大厅里点选一个人。
write-to-name = 写给（名字）
find-person = 查找
private-message = 私信内容
written-by-you = 你
unread = 未读
earlier-messages = 更早的消息
latest-messages = 最新消息
delete-conversation = 删除
confirm-delete-conversation = 从你的私信中删除这段对话？对方仍会保留。
barrier-deleted = 该账号已注销，其消息也已删除。
barrier-banned = 对方已被封禁。其消息已隐藏，也无法阅读你的消息。
barrier-blocking = 你已屏蔽对方。其消息已隐藏，双方都不能再发送。
barrier-blocked = 对方已屏蔽你。

## Refusals
refusal-recipient-blocked = 你已屏蔽对方，请先取消屏蔽。
refusal-recipient-banned = 对方已被封禁，无法阅读消息。
refusal-account-gone = 该账号已注销，或链接有误。
refusal-no-such-person = 没有人叫这个名字。
refusal-no-chat = 此页面没有公共聊天。
refusal-not-a-conversation = 私信请在 /inbox 的对话页面中发送。
refusal-other-author = 写下这条消息后，此浏览器已登录另一个账号，因此未发送。
