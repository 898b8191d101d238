## The archive
search-person = Player
search-from = From
search-to = To
search-any = Any
search-games = Search
no-game-fits = No game fits this search.

## Downloads
json-keeps-all = JSON keeps everything. The others are for other programs.

## A search of the archive for a name that nobody has.
search-unknown-bot = There is no bot { $name } in the archive.
search-unknown-person = Nobody is named { $name }.
search-did-you-mean = Did you mean:
search-see-bots = See the list of bots
