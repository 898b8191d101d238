-- From here on, `lease` is null unless a worker holds the game, or held it until it lapsed.
ALTER TABLE queue
    ADD lapses smallint NOT NULL DEFAULT 0,
    ADD failures smallint NOT NULL DEFAULT 0,
    -- Of the last failure.
    ADD cause text,
    -- Its worker plays nothing else, so a lapse is its failure.
    ADD is_alone boolean NOT NULL DEFAULT false,
    -- Then `leased_until` is infinity.
    ADD is_set_aside boolean NOT NULL DEFAULT false;
CREATE INDEX queue_leased ON queue (id) WHERE lease IS NOT NULL;
CREATE INDEX ON queue (tournament_id, number) WHERE is_set_aside;

-- When a worker last looked for lapsed leases, and how long after the look before.
CREATE TABLE queue_clock (
    is_only boolean PRIMARY KEY DEFAULT true CHECK (is_only),
    looked_at timestamptz NOT NULL DEFAULT now(),
    gap interval NOT NULL DEFAULT '0'
);
INSERT INTO queue_clock DEFAULT VALUES;
