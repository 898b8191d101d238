-- Games that were taken out of the archive stay out of it.
ALTER TABLE records DROP ranked_games;
ALTER TABLE tables DROP rated_position, DROP rated_since;
DROP INDEX unlisted_games_by_black, unlisted_games_by_white;
