-- Moves every time in a loaded dump, so that it was made :age ago and not at :frozen_at.
SET search_path = public;
SET timezone = 'UTC';
SELECT now() - :'age'::interval - :'frozen_at'::timestamptz AS shift \gset

SELECT format('UPDATE %1$I SET %2$I = %2$I + %3$L::interval', table_name, column_name, :'shift')
FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
WHERE table_schema = 'public' AND table_type = 'BASE TABLE' AND data_type = 'timestamp with time zone' \gexec

-- Site time, on which the tables' clocks run, stays where it was.
UPDATE site_clock SET downtime_ms = downtime_ms + 1000 * extract(epoch FROM :'shift'::interval);
