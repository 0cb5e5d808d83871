//! A whole wiki's edits and networks, as in Chellappan, Pastel and Swafford, "Predicting Reverts from WikiGraph
//! Properties".

pub mod ablation;
mod centrality;
mod labels;
mod link_graph;
mod links;
mod log;
mod replay;
mod revert_network;
mod split;
mod user_article;

pub use labels::{Agreement, RevertWords, Rule};
pub use link_graph::{LinkGraph, Neighbours, Place, residuals};
pub use links::Links;
pub use log::{Edit, EditLog, Pair};
pub use replay::{Counts, Known, Timing};
pub use revert_network::{PowerLaw, RevertNetwork, Reverter};
pub use split::{Split, Trial};
pub use user_article::{Mix, overlaps};
