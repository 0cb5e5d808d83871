//! What users say of articles and edits, to score the models against.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;
use revtrust_core::history::RevisionId;
use revtrust_source::canonical;

use crate::rows::{self, keyword};

/// An article's quality class.
#[derive(Clone, PartialEq)]
pub struct Rating {
    pub class: String,
    /// The revision at which it was given.
    pub at: Option<RevisionId>,
}

/// Each article's rating, by its canonical title.
pub fn read_ratings(file: &Path) -> Result<HashMap<String, Rating>> {
    let mut ratings = HashMap::default();
    rows::read(file, |cells| {
        let (title, class, id) = match *cells {
            [title, class, ..] if keyword(title) == "title" && keyword(class) == "class" => return Ok(()),
            [title, class] => (title, class, None),
            [title, class, id, ..] if !class.is_empty() => (title, class, Some(id).filter(|id| !id.is_empty())),
            _ => bail!("expected a title, a class and perhaps a revision id, with tabs between them"),
        };
        let rating = Rating { class: keyword(class), at: id.map(revision_id).transpose()? };
        let earlier = ratings.insert(canonical(title), rating.clone());
        ensure!(earlier.is_none_or(|earlier| earlier == rating), "\"{title}\" is listed before, differently");
        Ok(())
    })?;
    Ok(ratings)
}

/// Whether each labelled revision is vandalism.
pub fn read_vandalism(file: &Path) -> Result<HashMap<RevisionId, bool>> {
    let (mut labels, mut is_first) = (HashMap::default(), true);
    rows::read(file, |cells| {
        let [id, label, ..] = *cells else { bail!("expected a revision id and a label with a tab between them") };
        let may_be_header = std::mem::take(&mut is_first);
        let is_bad = match keyword(label).as_str() {
            "good" => false,
            "bad" => true,
            _ if may_be_header && revision_id(id).is_err() => return Ok(()),
            _ => bail!("the label is \"{label}\", not \"good\" or \"bad\""),
        };
        let earlier = labels.insert(revision_id(id)?, is_bad);
        ensure!(earlier != Some(!is_bad), "revision {id} is labelled both good and bad");
        Ok(())
    })?;
    Ok(labels)
}

fn revision_id(cell: &str) -> Result<RevisionId> {
    // A column with gaps comes out of pandas as decimals.
    let cell = cell.trim_matches('"');
    cell.strip_suffix(".0").unwrap_or(cell).parse().ok().with_context(|| format!("\"{cell}\" is not a revision id"))
}
