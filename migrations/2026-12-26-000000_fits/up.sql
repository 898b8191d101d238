-- These are read and written whole and often, and converting them to and from jsonb costs more than the rest.
ALTER TABLE pools ALTER fit TYPE text;
ALTER TABLE tables ALTER state TYPE text;

-- The standings of a large tournament after `played` of its games, as an arena_tournaments::Standings without names.
-- `basis` is a hash of all else that they follow from.
CREATE TABLE tournament_fits (
    tournament_id bigint PRIMARY KEY REFERENCES tournaments,
    basis text NOT NULL,
    played integer NOT NULL,
    standings text NOT NULL
);
