//! `revtrust evaluate labels`.

use anyhow::Result;
use revtrust_lab::wiki::{Agreement, Links};

use crate::dump::ArticleArgs;
use crate::table::{Table, row};

/// Compare the three ways of telling which edits were reverted: identical text, tags and summaries
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  revtrust evaluate labels dewiki.xml.7z --revert-words 'rückgängig,zurückgesetzt,rv'"
)]
pub struct Args {
    #[command(flatten)]
    articles: ArticleArgs,
}

pub fn run(args: &Args) -> Result<Vec<Table>> {
    let mut agreements = Agreement::of_all_rules(&args.articles.revert_words);
    args.articles.read(&mut Links::default(), |history, _| agreements.iter_mut().for_each(|pair| pair.add(history)))?;
    let columns = ["first", "second", "edits", "both", "first only", "second only", "neither", "kappa"];
    let mut table = Table::new("Edits labelled as reverted, where the fields for both rules exist", &columns);
    for agreement in &agreements {
        let ([first, second], counts) = (&agreement.rules, agreement.counts);
        let cells = [counts.true_positives, counts.false_negatives, counts.false_positives, counts.true_negatives];
        let cells = cells.map(|count| count as u64);
        let edits: u64 = cells.iter().sum();
        row!(table, first.name(), second.name(), edits, cells[0], cells[1], cells[2], cells[3], agreement.kappa());
    }
    Ok(vec![table])
}
