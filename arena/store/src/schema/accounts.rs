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
        is_deleted -> Bool,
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
    settings (is_only) {
        is_only -> Bool,
        sign_up -> Text,
        takes_new_games -> Bool,
        connection_limit -> Int4,
        grace_seconds -> Int4,
        announcement -> Text,
        log_cleared_through -> Int8,
        talk_days -> Int4,
        bot_log_days -> Int4,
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
    quotas (role) {
        role -> Text,
        uploads_per_day -> Int4,
        storage_mib -> Int4,
        queued_games -> Int4,
        log_mib -> Int4,
    }
}

diesel::table! {
    conversations (user_id, other_id) {
        user_id -> Int8,
        other_id -> Int8,
        room -> Text,
        first_id -> Int8,
        last_id -> Int8,
        is_unread -> Bool,
    }
}

diesel::table! {
    former_names (user_id, name_key) {
        user_id -> Int8,
        name_key -> Text,
    }
}
