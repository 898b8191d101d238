## The API's reference
api-title = API 接口
api-lead = 供脚本使用的机器人、比赛与等级分接口。本页由 OpenAPI 文档生成，各项说明为英文：
api-get-token = 在账户页面创建或撤销令牌
api-needs-token = 需要令牌
api-parameters = 参数
api-body = 请求体
api-answers = 响应
api-schemas = 对象
api-schemas-note = 带 * 的字段总会出现。方括号表示列表。
api-section-tournaments = 比赛
api-section-control = 管理比赛
api-section-entries = 报名与名单
api-section-results = 对局、成绩与等级分
api-section-bots = 机器人
api-section-accounts = 账户与令牌
api-section-document = OpenAPI
