-- Only the arena reads a fit, and Postgres is slow to write out a large jsonb.
ALTER TABLE pools ALTER fit TYPE text;

-- The standings of a large tournament after `played` of its games, as an arena_tournaments::Standings without names.
-- `basis` is a hash of all else that they follow from.
CREATE TABLE tournament_fits (
    tournament_id bigint PRIMARY KEY REFERENCES tournaments,
    basis text NOT NULL,
    played integer NOT NULL,
    standings text NOT NULL
);
