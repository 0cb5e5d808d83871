//! Where histories come from: MediaWiki's XML exports, and its API.
//!
//! Nothing here opens a file or a connection. The caller supplies the bytes, so the page and the command line share
//! all of it.

pub mod export;
pub mod limits;
mod names;
mod users;
mod wiki;

pub use names::same_title;
pub use users::{UserListError, UserLists};
pub use wiki::{Target, TargetError, Wanted, Wiki};
