//! Finding, downloading and reviewing games through the API.
