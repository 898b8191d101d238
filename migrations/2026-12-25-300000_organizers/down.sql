DO $$ BEGIN
    RAISE EXCEPTION 'undoing this migration would lose tournaments'' schedules, entries and rosters; restore a backup instead';
END $$;
