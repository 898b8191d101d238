DROP TABLE ladder_ratings;
DELETE FROM version_ratings WHERE is_on_scale;
ALTER TABLE version_ratings DROP is_on_scale, ADD PRIMARY KEY (version_id, pool_id, games);
UPDATE pools SET fit = NULL, fitted_games = -1;
DROP VIEW rated_entrants;
ALTER TABLE entrants DROP is_struck;
