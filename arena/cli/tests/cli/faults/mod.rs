//! Workers, servers and the database as they fail and return.
