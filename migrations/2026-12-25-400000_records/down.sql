DO $$ BEGIN
    RAISE EXCEPTION 'undoing this migration would lose games'' reviews; restore a backup instead';
END $$;
