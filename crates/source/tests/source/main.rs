//! The crate's public interface, from files and from a wiki held in memory.

mod authors;
mod csv;
mod exports;
mod faults;
mod fetching;
mod invariants;
mod limits;
mod lookups;
mod made_up;
mod memory_wiki;
mod properties;
mod recorded;
mod targets;
mod users;
mod xml;
