//! Where histories come from: MediaWiki's XML exports, and its API.
//!
//! Nothing here opens a file or a connection. The caller supplies the bytes, so the page and the command line share
//! all of it.

pub mod api;
pub mod csv;
pub mod export;
pub mod limits;
mod link;
mod names;
mod users;
mod wiki;

pub use link::Link;
pub use names::{canonical, same_title};
pub use users::{UserListError, UserLists};
pub use wiki::{Target, TargetError, Wanted, Wiki};
