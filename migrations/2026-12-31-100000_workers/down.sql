ALTER TABLE versions DROP is_slow;
DROP INDEX rating_history_by_game;
DROP TABLE log_usage;
ALTER TABLE quotas DROP log_mib;
