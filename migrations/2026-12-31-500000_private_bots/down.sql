ALTER TABLE bots RENAME is_private TO is_unlisted;
