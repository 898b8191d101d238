//! The tables and views of `migrations/`, as diesel sees them.

diesel::table! {
    users {
        id -> Int8,
        name -> Text,
        name_key -> Text,
        password_hash -> Nullable<Text>,
        role -> Text,
        created_at -> Timestamptz,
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
    }
}

diesel::table! {
    games {
        id -> Int8,
        tournament_id -> Int8,
        number -> Int4,
        black -> Int4,
        white -> Int4,
        black_version_id -> Int8,
        white_version_id -> Int8,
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
        tournament_id -> Int8,
        number -> Int4,
        black -> Int4,
        white -> Int4,
        opening -> Int2,
        moves -> Bytea,
        micros -> Bytea,
        reports -> Bytea,
        result -> Nullable<Text>,
        ending -> Nullable<Text>,
        reason -> Nullable<Text>,
        finished_at -> Nullable<Timestamptz>,
        on_show -> Bool,
        tournament_name -> Text,
        conditions -> Jsonb,
        black_name -> Text,
        white_name -> Text,
    }
}

diesel::joinable!(credentials -> users (user_id));
diesel::joinable!(entrants -> named_versions (version_id));
diesel::joinable!(tournaments -> pools (pool_id));
diesel::joinable!(tournaments -> users (organizer_id));
diesel::allow_tables_to_appear_in_same_query!(
    bots,
    credentials,
    entrants,
    games,
    named_versions,
    pools,
    tournaments,
    users
);
