DROP INDEX messages_by_age, messages_by_author, messages_by_recipient, events_by_age, closed_tables_by_age,
    credentials_by_expiry, logged_games_by_age, blocks_by_blocked, members_by_user, roster_by_user, connections_by_user,
    tournaments_by_organizer, versions_by_module, entries_by_version;
ALTER TABLE modules DROP disowned_at;
ALTER TABLE users DROP is_deleted;
ALTER TABLE settings DROP talk_days, DROP bot_log_days;
