//! The tables and views of `migrations/`, as diesel sees them.

diesel::table! {
    users {
        id -> Int8,
        name -> Text,
        name_key -> Text,
        password_hash -> Nullable<Text>,
        role -> Text,
        created_at -> Timestamptz,
        is_muted -> Bool,
        is_banned -> Bool,
    }
}

diesel::table! {
    credentials {
        id -> Int8,
        digest -> Bytea,
        kind -> Text,
        user_id -> Nullable<Int8>,
        label -> Text,
        created_at -> Timestamptz,
        expires_at -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    modules (sha256) {
        sha256 -> Text,
        bytes -> Bytea,
    }
}

diesel::table! {
    bots {
        id -> Int8,
        owner_id -> Int8,
        name -> Text,
        name_key -> Text,
        is_open -> Bool,
        is_shared -> Bool,
        is_retired -> Bool,
        is_unlisted -> Bool,
    }
}

diesel::table! {
    versions {
        id -> Int8,
        bot_id -> Int8,
        number -> Int4,
        sha256 -> Text,
        size -> Int4,
        games -> Array<Text>,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    named_versions {
        id -> Int8,
        bot_id -> Int8,
        number -> Int4,
        sha256 -> Text,
        size -> Int4,
        games -> Array<Text>,
        created_at -> Timestamptz,
        owner_id -> Int8,
        owner -> Text,
        name -> Text,
        key -> Text,
        is_open -> Bool,
        is_shared -> Bool,
        is_retired -> Bool,
    }
}

diesel::table! {
    pools {
        id -> Int8,
        conditions -> Jsonb,
        meter_version -> Int4,
        rated_games -> Int8,
        fit -> Nullable<Jsonb>,
        fitted_games -> Int8,
    }
}

diesel::table! {
    tournaments {
        id -> Int8,
        name -> Text,
        organizer_id -> Int8,
        pool_id -> Int8,
        seed -> Int8,
        games_per_pair -> Int4,
        pace_micros -> Nullable<Int8>,
        warnings -> Array<Text>,
        game_count -> Int4,
        played -> Int4,
        created_at -> Timestamptz,
        finished_at -> Nullable<Timestamptz>,
        is_placement -> Bool,
        is_in_history -> Bool,
        status -> Text,
        format -> Jsonb,
        round -> Int4,
        queued -> Int4,
        starts_at -> Nullable<Timestamptz>,
        started_at -> Nullable<Timestamptz>,
        nightly -> Nullable<Text>,
        series_id -> Nullable<Int8>,
        bots_per_owner -> Nullable<Int4>,
        deadline -> Nullable<Timestamptz>,
        is_private -> Bool,
        is_secret -> Bool,
        hitch -> Nullable<Text>,
        recent_games -> Float8,
        recent_seconds -> Float8,
    }
}

diesel::table! {
    entrants (tournament_id, position) {
        tournament_id -> Int8,
        position -> Int4,
        name -> Text,
        version_id -> Int8,
    }
}

diesel::table! {
    queue {
        id -> Int8,
        tournament_id -> Int8,
        number -> Int4,
        black -> Int4,
        white -> Int4,
        opening -> Int2,
        moves -> Bytea,
        micros -> Bytea,
        reports -> Bytea,
        on_show -> Bool,
        lease -> Nullable<Int8>,
        leased_until -> Timestamptz,
        twin -> Nullable<Int4>,
        twin_result -> Nullable<Text>,
        twin_fingerprint -> Nullable<Int8>,
        record -> Nullable<Bytea>,
    }
}

diesel::table! {
    games {
        id -> Int8,
        tournament_id -> Nullable<Int8>,
        number -> Int4,
        black -> Nullable<Int4>,
        white -> Nullable<Int4>,
        black_version_id -> Nullable<Int8>,
        white_version_id -> Nullable<Int8>,
        opening -> Int2,
        moves -> Bytea,
        micros -> Bytea,
        reports -> Bytea,
        logs -> Bytea,
        result -> Text,
        ending -> Text,
        reason -> Nullable<Text>,
        fingerprint -> Nullable<Int8>,
        finished_at -> Timestamptz,
        black_user_id -> Nullable<Int8>,
        white_user_id -> Nullable<Int8>,
        at_table -> Nullable<Jsonb>,
        pair_fingerprint -> Nullable<Int8>,
        is_listed -> Bool,
    }
}

diesel::table! {
    tournament_faults (tournament_id, entrant, ending) {
        tournament_id -> Int8,
        entrant -> Int4,
        ending -> Text,
        games -> Int4,
        first_game -> Int4,
        reason -> Text,
    }
}

diesel::table! {
    named_games {
        id -> Int8,
        tournament_id -> Nullable<Int8>,
        number -> Int4,
        black -> Nullable<Int4>,
        white -> Nullable<Int4>,
        opening -> Int2,
        moves -> Bytea,
        micros -> Bytea,
        reports -> Bytea,
        result -> Nullable<Text>,
        ending -> Nullable<Text>,
        reason -> Nullable<Text>,
        finished_at -> Nullable<Timestamptz>,
        on_show -> Bool,
        tournament_name -> Nullable<Text>,
        conditions -> Jsonb,
        black_name -> Text,
        white_name -> Text,
    }
}

diesel::table! {
    settings (is_only) {
        is_only -> Bool,
        sign_up -> Text,
        takes_new_games -> Bool,
        connection_limit -> Int4,
        grace_seconds -> Int4,
        announcement -> Text,
        log_cleared_through -> Int8,
    }
}

diesel::table! {
    tables {
        id -> Int8,
        code -> Text,
        state -> Jsonb,
        phase -> Text,
        is_public -> Bool,
        deadline -> Nullable<Int8>,
        bot_due_at -> Nullable<Timestamptz>,
        changed_at -> Timestamptz,
    }
}

diesel::table! {
    seats (user_id, table_id) {
        user_id -> Int8,
        table_id -> Int8,
        tab -> Nullable<Int8>,
        is_invited -> Bool,
    }
}

diesel::table! {
    servers {
        id -> Int8,
        address -> Text,
        started_at -> Timestamptz,
        beat_at -> Timestamptz,
        must_stop -> Bool,
    }
}

diesel::table! {
    connections {
        id -> Int8,
        server_id -> Int8,
        user_id -> Nullable<Int8>,
        session -> Nullable<Bytea>,
        table_id -> Nullable<Int8>,
        tab -> Int8,
        address -> Text,
        port -> Int4,
        opened_at -> Timestamptz,
        is_dismissed -> Bool,
    }
}

diesel::table! {
    messages (room, id) {
        room -> Text,
        id -> Int8,
        author_id -> Int8,
        recipient_id -> Nullable<Int8>,
        text -> Text,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    blocks (user_id, blocked_id) {
        user_id -> Int8,
        blocked_id -> Int8,
    }
}

diesel::table! {
    events {
        id -> Int8,
        kind -> Text,
        details -> Jsonb,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    records (user_id, game) {
        user_id -> Int8,
        game -> Text,
        elo -> Int4,
        score -> Int4,
        wins -> Int4,
        draws -> Int4,
        losses -> Int4,
    }
}

diesel::table! {
    rating_history (user_id, game, game_id) {
        user_id -> Int8,
        game -> Text,
        game_id -> Int8,
        elo -> Int4,
    }
}

diesel::table! {
    former_bot_names (owner_id, name_key) {
        owner_id -> Int8,
        name_key -> Text,
        bot_id -> Int8,
    }
}

diesel::table! {
    quotas (role) {
        role -> Text,
        uploads_per_day -> Int4,
        storage_mib -> Int4,
        queued_games -> Int4,
    }
}

diesel::table! {
    version_ratings (version_id, pool_id, games) {
        version_id -> Int8,
        pool_id -> Int8,
        games -> Int8,
        elo -> Int4,
        low -> Int4,
        high -> Int4,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    version_totals (version_id, pool_id, ending) {
        version_id -> Int8,
        pool_id -> Int8,
        ending -> Text,
        wins -> Int8,
        draws -> Int8,
        losses -> Int8,
        moves -> Int8,
        micros -> Int8,
        longest_micros -> Int8,
        memory_kib -> Int8,
    }
}

diesel::table! {
    bot_notes (table_id, round, ply) {
        table_id -> Int8,
        round -> Int4,
        ply -> Int4,
        micros -> Int8,
        report -> Bytea,
        log -> Bytea,
    }
}

diesel::table! {
    setups (tournament_id) {
        tournament_id -> Int8,
        schedule -> Nullable<Jsonb>,
        opening_source -> Text,
        openings -> Array<Bytea>,
        is_seed_given -> Bool,
        anchor -> Nullable<Int4>,
        anchor_elo -> Nullable<Float8>,
        invite_code -> Nullable<Text>,
    }
}

diesel::table! {
    submissions (organizer_id, key) {
        organizer_id -> Int8,
        key -> Text,
        digest -> Text,
        tournament_id -> Int8,
    }
}

diesel::table! {
    entries {
        id -> Int8,
        tournament_id -> Int8,
        version_id -> Int8,
        is_pinned -> Bool,
        is_numbered -> Bool,
        is_listed -> Bool,
    }
}

diesel::table! {
    members (tournament_id, user_id) {
        tournament_id -> Int8,
        user_id -> Int8,
    }
}

diesel::table! {
    roster (tournament_id, position) {
        tournament_id -> Int8,
        position -> Int4,
        id -> Text,
        name -> Text,
        user_name -> Nullable<Text>,
        user_key -> Nullable<Text>,
    }
}

diesel::table! {
    opening_totals (tournament_id, moves) {
        tournament_id -> Int8,
        moves -> Bytea,
        first_game -> Int4,
        black_wins -> Int8,
        draws -> Int8,
        white_wins -> Int8,
    }
}

diesel::joinable!(records -> users (user_id));
diesel::joinable!(seats -> tables (table_id));
diesel::joinable!(credentials -> users (user_id));
diesel::joinable!(entrants -> named_versions (version_id));
diesel::joinable!(tournaments -> pools (pool_id));
diesel::joinable!(tournaments -> users (organizer_id));
diesel::allow_tables_to_appear_in_same_query!(
    blocks,
    bots,
    connections,
    credentials,
    entrants,
    former_bot_names,
    games,
    messages,
    named_versions,
    pools,
    records,
    seats,
    tables,
    tournaments,
    users,
    version_ratings,
    version_totals
);
diesel::allow_tables_to_appear_in_same_query!(entries, named_versions);
diesel::allow_tables_to_appear_in_same_query!(queue, tournaments);
