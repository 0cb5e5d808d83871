//! `revtrust evaluate quality`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use revtrust_core::report::{Model, Options, Statistics};
use revtrust_core::trust::TRUSTWORTHY_ABOVE;
use revtrust_core::{Analysis, History, Models};
use revtrust_lab::quality::{FOLDS, accuracy, separate};
use revtrust_lab::wiki::{EditLog, Rule};
use revtrust_source::canonical;

use super::label_files::{Rating, read_ratings};
use crate::analyze::workers::map_in_order;
use crate::console;
use crate::input::{self, UserListArgs};
use crate::links::LinkArgs;
use crate::models::ModelArgs;
use crate::plural::count;
use crate::table::{Table, row};

/// Rerun the trust paper's experiment: does trust tell featured articles from those marked for clean-up?
#[derive(clap::Args)]
#[command(after_help = "Example:\n  revtrust evaluate quality topic.xml.xz --classes classes.tsv --links links.tsv")]
pub struct Args {
    /// Export files. Without text, trust is estimated from sizes
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Lines of `title<TAB>class`. A revision id in a third column cuts the history where the article was classed
    #[arg(long, value_name = "FILE")]
    classes: PathBuf,
    /// The classes that should be trusted
    #[arg(long, value_name = "CLASS,...", value_delimiter = ',', default_value = "featured,good")]
    better: Vec<String>,
    /// The classes that should not
    #[arg(long, value_name = "CLASS,...", value_delimiter = ',', default_value = "cleanup")]
    worse: Vec<String>,
    #[command(flatten)]
    links: LinkArgs,
    /// How many draws to keep
    #[arg(long, value_name = "N", default_value_t = Options::default().draws)]
    draws: u32,
    #[command(flatten)]
    models: ModelArgs,
    #[command(flatten)]
    lists: UserListArgs,
}

struct Article {
    title: String,
    class: String,
    statistics: Statistics,
    paper: f32,
    survival: f32,
    in_links: usize,
}

type Measure = (&'static str, fn(&Article) -> f64);

const TRUST: [Measure; 2] = [("paper", |it| it.paper.into()), ("survival", |it| it.survival.into())];
const BASELINES: [Measure; 3] = [
    ("words", |it| it.statistics.final_words.into()),
    ("revisions", |it| it.statistics.revisions.into()),
    ("in-links", |it| it.in_links as f64),
];

pub fn run(args: &Args) -> Result<Vec<Table>> {
    let ratings = read_ratings(&args.classes)?;
    let (models, options) = (args.models.load()?, Options { draws: args.draws, ..Options::default() });
    options.check()?;
    let (mut log, mut links) = (EditLog::new(Rule::Text), args.links.listed()?);
    let pages = input::read_pages(&args.files, &args.lists)?.inspect(|history| {
        if let Some(history) = history.as_ref().ok().filter(|history| links.admit(history)) {
            log.add(history);
            args.links.add_unlisted(history, &mut links);
        }
    });
    let work = |history: Result<History>| {
        let history = history?;
        let rating = ratings.get(&canonical(&history.page.title));
        rating.map(|rating| measure(history, rating, &models, options)).transpose()
    };
    let mut articles = Vec::new();
    let jobs = std::thread::available_parallelism().map_or(1, usize::from);
    map_in_order(pages, jobs, work, |article| article.map(|article| articles.extend(article)))?;
    ensure!(!articles.is_empty(), "no title in {} is in the export files", input::label(&args.classes));
    if articles.len() < ratings.len() {
        console::note(&format!("the export files lack {}", count(ratings.len() - articles.len(), "classed title")));
    }

    let mut in_links: HashMap<&str, usize> = HashMap::default();
    for (_, to) in links.resolve(&log).links() {
        *in_links.entry(&log.titles[to as usize]).or_default() += 1;
    }
    let mut classes: BTreeMap<&str, Vec<&Article>> = BTreeMap::new();
    for article in &mut articles {
        article.in_links = in_links.get(article.title.as_str()).copied().unwrap_or(0);
        classes.entry(&article.class).or_default().push(article);
    }
    Ok(vec![statistics(&classes), trust(&classes), classifier(&classes, args)])
}

fn measure(history: History, rating: &Rating, models: &Models, options: Options) -> Result<Article> {
    let title = history.page.title.clone();
    let position = |id| history.position(id).with_context(|| format!("\"{title}\" has no revision {id}"));
    let history = rating.at.map(position).transpose()?.map(|at| history.until(at)).unwrap_or(history);
    let analysis = Analysis::new(history, models)?;
    let paper = analysis.report(&Options { model: Model::Paper, ..options })?;
    let survival = analysis.report(&options)?.trust.mean;
    Ok(Article {
        title,
        class: rating.class.clone(),
        statistics: paper.statistics,
        paper: paper.trust.mean,
        survival,
        in_links: 0,
    })
}

fn mean(articles: &[&Article], value: impl Fn(&Article) -> f64) -> f64 {
    articles.iter().map(|article| value(article)).sum::<f64>() / articles.len() as f64
}

fn statistics(classes: &BTreeMap<&str, Vec<&Article>>) -> Table {
    let columns = [
        "class",
        "articles",
        "revisions",
        "admin",
        "registered",
        "anonymous",
        "blocked",
        "words",
        "insertion",
        "deletion",
    ];
    let mut table = Table::new("Table 1: the articles, on average", &columns);
    for (&class, articles) in classes {
        let values = |article: &Article| {
            let Statistics { revisions, admin, registered, anonymous, blocked, final_words, insertion, deletion } =
                article.statistics;
            [revisions as f32, admin, registered, anonymous, blocked, final_words as f32, insertion, deletion]
        };
        let means =
            (0..columns.len() - 2).map(|column| mean(articles, |article| values(article)[column].into()).into());
        table.push([class.into(), articles.len().into()].into_iter().chain(means).collect());
    }
    table
}

fn trust(classes: &BTreeMap<&str, Vec<&Article>>) -> Table {
    let mut table = Table::new("Table 2: the trust of the last version", &["model", "class", "mean", "variance"]);
    for (model, trust) in TRUST {
        for (&class, articles) in classes {
            let average = mean(articles, trust);
            row!(table, model, class, average, mean(articles, |article| (trust(article) - average).powi(2)));
        }
    }
    table
}

fn classifier(classes: &BTreeMap<&str, Vec<&Article>>, args: &Args) -> Table {
    let title = format!("{} against {}, held out in {FOLDS} folds", args.better.join(" or "), args.worse.join(" or "));
    let mut table =
        Table::new(title, &["measure", "AUC", "threshold", "better classed rightly", "worse classed rightly"]);
    let scores = |value: fn(&Article) -> f64| {
        [&args.better, &args.worse].map(|names| {
            let chosen = classes.iter().filter(|(class, _)| names.iter().any(|name| name.to_lowercase() == **class));
            chosen.flat_map(|(_, articles)| articles).map(|article| value(article)).collect::<Vec<f64>>()
        })
    };
    for (name, value) in TRUST.into_iter().chain(BASELINES) {
        let [better, worse] = scores(value);
        let Some(found) = separate(&better, &worse) else {
            console::note(&format!(
                "learning a threshold takes {FOLDS} articles on each side, and --better matches {} and --worse {}",
                better.len(),
                worse.len()
            ));
            break;
        };
        row!(table, name, found.auc, found.threshold, found.held_out[0], found.held_out[1]);
    }
    let [better, worse] = scores(TRUST[0].1);
    let [trusted, doubted] = accuracy(&better, &worse, TRUSTWORTHY_ABOVE.into());
    row!(table, "paper, by its own rule", f64::NAN, TRUSTWORTHY_ABOVE, trusted, doubted);
    table
}
