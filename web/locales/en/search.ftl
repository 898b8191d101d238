## A search of the archive for a name that nobody has.
search-unknown-bot = There is no bot { $name } in the archive.
search-unknown-person = Nobody is named { $name }.
search-did-you-mean = Did you mean:
search-see-bots = See the list of bots
