//! What joins the features: the server, its routes and its middleware.

pub mod guard;
pub mod page_socket;
pub mod routes;
pub mod server;
pub mod traffic;
