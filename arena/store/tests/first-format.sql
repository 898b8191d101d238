-- Two finished games, as the first migration's tables held it.
INSERT INTO users (name, name_key, role) VALUES ('ada', 'ada', 'organizer');
INSERT INTO modules VALUES ('hash', '');
INSERT INTO bots (owner_id, name, name_key) VALUES (1, 'mine', 'mine');
INSERT INTO versions (bot_id, number, sha256, size, games) VALUES (1, 1, 'hash', 0, '{gomoku}'), (1, 2, 'hash', 0, '{gomoku}');
INSERT INTO pools (conditions, meter_version) VALUES (
    '{"game": "gomoku", "size": 15, "clock": "metered", "move_time": "100ms", "time": null,
      "startup_time": "1s", "memory_mib": 350, "move_limit": null}', 1
);
INSERT INTO tournaments (name, organizer_id, pool_id, seed, games_per_pair, warnings, game_count, played, finished_at)
VALUES ('Cup', 1, 1, 7, 1, '{}', 2, 2, now());
INSERT INTO entrants VALUES (1, 0, 'ada/mine', 1), (1, 1, 'ada/mine#2', 1), (1, 2, 'ada/mine@2', 2);
INSERT INTO games VALUES (1, 1, 1, 0, 1, 1, 1, 1, '\x0707', '\x00', '', '', 'black', 'crash', 'panicked', 1);
INSERT INTO games VALUES (2, 1, 2, 0, 2, 1, 2, 1, '\x0707', '\x00', '', '', 'black', 'time', 'was late', 2);
