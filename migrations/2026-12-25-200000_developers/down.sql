DO $$ BEGIN
    RAISE EXCEPTION 'undoing this migration would lose bots'' histories; restore a backup instead';
END $$;
