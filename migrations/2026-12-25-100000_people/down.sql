DO $$ BEGIN
    RAISE EXCEPTION 'undoing this migration would lose people''s games; restore a backup instead';
END $$;
