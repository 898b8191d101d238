-- `named_versions` has always called it so. The view and the index follow the column.
ALTER TABLE bots RENAME is_unlisted TO is_private;
