//! What joins the features: the server, its routes and its middleware.

pub mod page_socket;
pub mod routes;
pub mod security;
pub mod server;
pub mod traffic;
