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
