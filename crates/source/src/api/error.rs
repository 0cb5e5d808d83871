//! Why a job failed.

use revtrust_core::history::RevisionId;

use crate::limits;

/// Why a job failed, after any retries. What it had already added to a history stays there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ApiError {
    /// The wiki has no such page.
    #[error("the page {0} does not exist on this wiki")]
    Missing(String),
    /// The title names something with no history here.
    #[error("\"{title}\" is not an article: {reason}")]
    NotAnArticle {
        /// The title.
        title: String,
        /// What it is instead.
        reason: String,
    },
    /// The revision is not one of the page's.
    #[error("revision {0} does not exist, was deleted, or belongs to another page")]
    NoSuchRevision(RevisionId),
    /// The offset lies past the last word, or the last version's text is not known.
    #[error("the last version has no word there")]
    NoSuchWord,
    /// No reply came.
    #[error("cannot reach the wiki at {api}: {cause}")]
    Unreachable {
        /// The address tried.
        api: String,
        /// What the network said.
        cause: String,
    },
    /// Something answered, but not as MediaWiki does.
    #[error("{0} does not answer as a MediaWiki API (1.32 or later); give the address of the wiki's api.php")]
    NotAnApi(String),
    /// The wiki keeps asking for pauses, or asks for a long one.
    #[error("the wiki is limiting requests; try again in {0} {unit}", unit = if *.0 == 1 { "second" } else { "seconds" })]
    RateLimited(u32),
    /// The wiki keeps failing.
    #[error("the wiki keeps failing: {0}")]
    Failing(String),
    /// The wiki will not answer this request.
    #[error("the wiki refused the request: {0}")]
    Refused(String),
    /// See [`limits::REPLY_BYTES`].
    #[error("a reply passes the limit of {} MiB", limits::REPLY_BYTES >> 20)]
    ReplyTooLarge,
    /// The history passes [`limits::REVISIONS`] or [`limits::PAGE_BYTES`].
    #[error("the page passes the limit of {} revisions or {} MiB of distinct text", limits::REVISIONS, limits::PAGE_BYTES >> 20)]
    TooLarge,
}

impl ApiError {
    /// Whether trying again later may work.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Unreachable { .. } | Self::RateLimited(_) | Self::Failing(_))
    }
}
