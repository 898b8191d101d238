UPDATE queue SET leased_until = 'epoch' WHERE is_set_aside;
ALTER TABLE queue DROP lapses, DROP failures, DROP cause, DROP is_alone, DROP is_set_aside;
DROP INDEX queue_leased;
DROP TABLE queue_clock;
