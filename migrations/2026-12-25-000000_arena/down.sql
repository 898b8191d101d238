DROP VIEW named_games, named_versions;
DROP TABLE tournament_faults, pool_totals, tournament_totals, games, queue, entrants, tournaments, pools, versions, bots, modules, credentials, users;
