## The API's reference
api-title = The API
api-lead = Bots, tournaments and ratings, for scripts. This page is made from the OpenAPI document:
api-get-token = Make or revoke a token on your account's page
api-needs-token = Needs a token
api-parameters = Parameters
api-body = Body
api-answers = Answers
api-schemas = Objects
api-schemas-note = A field with * is always there. Square brackets mean a list.
api-section-tournaments = Tournaments
api-section-control = Running a tournament
api-section-entries = Entries and rosters
api-section-results = Games, results and ratings
api-section-bots = Bots
api-section-accounts = Accounts and tokens
api-section-document = OpenAPI
