DROP TABLE tournament_fits;
ALTER TABLE pools ALTER fit TYPE jsonb USING fit::jsonb;
ALTER TABLE tables ALTER state TYPE jsonb USING state::jsonb;
