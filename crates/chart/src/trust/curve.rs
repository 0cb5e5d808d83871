//! What a trust chart needs of a report, small enough to post from a worker.

use std::ops::Range;

use revtrust_core::report::{Interval, Report, RevisionReport};
use serde::{Deserialize, Serialize};

use super::Along;

/// One page's trust under one model, version by version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub(super) versions: Vec<Version>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "they are the report's independent columns")]
pub(super) struct Version {
    pub saved: i64,
    pub trust: Interval,
    pub major: bool,
    pub revert: bool,
    pub reverted: bool,
    pub estimated: bool,
}

impl Curve {
    /// The curve of a report.
    pub fn new(report: &Report) -> Self {
        let version = |revision: &RevisionReport| Version {
            saved: revision.timestamp.timestamp(),
            trust: revision.trust,
            major: revision.major,
            revert: revision.revert,
            reverted: revision.reverted,
            estimated: revision.estimated,
        };
        let mut versions: Vec<Version> = report.revisions.iter().map(version).collect();
        // The last point only approximates the headline, and the two must not round differently side by side.
        if let Some(last) = versions.last_mut() {
            last.trust = report.trust;
        }
        Self { versions }
    }

    /// Where a version lies on the horizontal axis. Revisions are counted from 1.
    pub(super) fn value(&self, along: Along, at: usize) -> f64 {
        match along {
            Along::Date => self.versions[at].saved as f64,
            Along::Revision => (at + 1) as f64,
        }
    }

    /// The positions whose values lie in a range.
    pub(super) fn within(&self, along: Along, [from, to]: [f64; 2]) -> Range<usize> {
        let (start, end) = match along {
            Along::Date => (
                self.versions.partition_point(|version| (version.saved as f64) < from),
                self.versions.partition_point(|version| version.saved as f64 <= to),
            ),
            Along::Revision => ((from - 1.0).ceil() as usize, to as usize),
        };
        let end = end.min(self.versions.len());
        start.min(end)..end
    }
}
