//! Where histories come from: MediaWiki's XML exports, and its API.
//!
//! Nothing here opens a file or a connection. The caller supplies the bytes, so the page and the command line share
//! all of it.

mod address;
pub mod api;
pub mod csv;
pub mod export;
pub mod limits;
mod link;
mod names;
mod target;
mod users;
mod wiki;

pub use link::Link;
pub use names::{canonical, same_title};
pub use target::{Target, TargetError, Wanted};
pub use users::{UserListError, UserLists};
pub use wiki::Wiki;
