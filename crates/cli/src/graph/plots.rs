//! The paper's plots. Each point of a trend is the mean of the cases in one range of x.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use revtrust_chart::{Plot, PlotAxis, Scale, Series, Style, Surface};
use revtrust_lab::wiki::Place;

use super::Measures;
use super::files::Cell::{Number, Text};
use super::files::{Column, write_csv};

/// A trend has this many ranges for each power of ten, or four times as many across a share from 0 to 1.
const RANGES: f64 = 5.0;
/// A range with fewer cases is left out as noise, if some other range has as many.
const FEWEST_CASES: f64 = 5.0;
/// Centrality scores that are smaller than this are what power iteration leaves of zero.
const LEAST_SCORE: f64 = 1e-9;

type Figure = (&'static str, Plot);
/// A point, with its figure's name and its series.
type Point<'a> = (&'a str, &'a Series, (f64, f64));

pub fn write(measures: &Measures, folder: &Path) -> io::Result<()> {
    let figures: Vec<Figure> = articles(measures).into_iter().chain(users(measures)).collect();
    for (name, plot) in &figures {
        fs::write(folder.join(format!("{name}.svg")), plot.drawing(Surface::default()).svg())?;
    }
    let columns: &[Column<Point>] = &[
        ("plot", &|(name, ..)| Text(name)),
        ("series", &|(_, series, _)| Text(&series.name)),
        ("x", &|(.., (x, _))| Number(x)),
        ("y", &|(.., (_, y))| Number(y)),
    ];
    let series = figures.iter().flat_map(|(name, plot)| plot.series.iter().map(move |series| (*name, series)));
    let points = series.flat_map(|(name, series)| series.points.iter().map(move |&point| (name, series, point)));
    write_csv(&folder.join("plots.csv"), columns, points)
}

fn plot(title: &str, x: (&str, Scale), y: (&str, Scale), series: Vec<Series>) -> Plot {
    Plot { title: title.to_owned(), x: PlotAxis::new(x.0, x.1), y: PlotAxis::new(y.0, y.1), series }
}

/// How many cases have each value.
fn frequencies(name: &str, values: impl Iterator<Item = u32>) -> Series {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0.0) += 1.0);
    let points = counts.into_iter().map(|(value, count)| (value.into(), count)).collect();
    Series { name: name.to_owned(), style: Style::Dots, points }
}

fn trend(name: &str, scale: Scale, cases: impl Iterator<Item = (f64, f64)>) -> Series {
    let mut ranges = BTreeMap::new();
    for (x, y) in cases {
        let place = if scale == Scale::Log { x.log10() * RANGES } else { x * 4.0 * RANGES };
        if place.is_finite() && y.is_finite() {
            let (count, xs, ys) = ranges.entry(place.round() as i32).or_insert((0.0, 0.0, 0.0));
            (*count, *xs, *ys) = (*count + 1.0, *xs + x, *ys + y);
        }
    }
    let fewest = ranges.values().map(|&(count, ..)| count).fold(0.0, f64::max).min(FEWEST_CASES);
    let points = ranges
        .into_values()
        .filter(|&(count, ..)| count >= fewest)
        .map(|(count, xs, ys)| (xs / count, ys / count))
        .collect();
    Series { name: name.to_owned(), style: Style::Line, points }
}

/// Articles with few edits sit on these values, and have few reverts, which dents the trend there.
fn is_simple_fraction(share: f64) -> bool {
    (1..=5).any(|whole| (share * f64::from(whole) - (share * f64::from(whole)).round()).abs() < 1e-9)
}

fn articles(measures: &Measures) -> [Figure; 10] {
    use Scale::{Linear, Log, Percent};
    type Measure = (&'static str, fn(&Place) -> f64);
    let Measures { places, residuals, known, .. } = measures;
    let edits: Vec<f64> = known.articles.iter().map(|counts| counts.edits.into()).collect();
    let rates: Vec<f64> = known.articles.iter().map(|counts| counts.bad_rate()).collect();
    let trends = |scale, of: &[Measure], values: &[f64]| {
        of.iter().map(|(name, x)| trend(name, scale, places.iter().map(x).zip(values.iter().copied()))).collect()
    };
    let degrees: [Measure; 2] = [("in", |it| it.incoming.degree.into()), ("out", |it| it.outgoing.degree.into())];
    let neighbours: [Measure; 2] = [("in", |it| it.incoming.edits as f64), ("out", |it| it.outgoing.edits as f64)];
    let balances: [Measure; 2] = [
        ("all articles", Place::balance),
        ("without simple fractions", |it| if is_simple_fraction(it.balance()) { f64::NAN } else { it.balance() }),
    ];
    let shares: [Measure; 2] = [("of links", Place::in_ratio), ("of neighbours' edits", Place::balance)];
    let scores: [Measure; 3] = [
        ("PageRank", |it| it.pagerank),
        ("hub", |it| it.hub.max(LEAST_SCORE)),
        ("authority", |it| it.authority.max(LEAST_SCORE)),
    ];
    let distribution = vec![
        frequencies("in", places.iter().map(|place| place.incoming.degree)),
        frequencies("out", places.iter().map(|place| place.outgoing.degree)),
    ];
    let by_edits = vec![trend("", Log, edits.iter().copied().zip(rates.iter().copied()))];
    let mut overlaps = frequencies("", measures.overlaps.iter().flatten().copied());
    overlaps.points.iter_mut().for_each(|(overlap, _)| *overlap += 1.0);

    let (links, rate, residual) = (("Links", Log), ("Mean revert rate", Linear), ("Mean residual", Linear));
    let (balance, share) = (("In-neighbours' share of neighbours' edits", Percent), ("Incoming share", Percent));
    [
        ("degrees", plot("Degree distribution", links, ("Articles", Log), distribution)),
        ("rate-by-degree", plot("Revert rate by degree", links, rate, trends(Log, &degrees, &rates))),
        ("edits-by-degree", plot("Edits by degree", links, ("Mean edits", Log), trends(Log, &degrees, &edits))),
        ("rate-by-edits", plot("Revert rate by an article's edits", ("Edits", Log), rate, by_edits)),
        ("rate-by-balance", plot("Revert rate by balance", balance, rate, trends(Percent, &balances, &rates))),
        ("rate-by-centrality", plot("Revert rate by centrality", ("Score", Log), rate, trends(Log, &scores, &rates))),
        ("residual-by-degree", plot("Residual by degree", links, residual, trends(Log, &degrees, residuals))),
        (
            "residual-by-neighbours",
            plot("Residual by neighbours' edits", ("Edits", Log), residual, trends(Log, &neighbours, residuals)),
        ),
        ("residual-by-balance", plot("Residual by balance", share, residual, trends(Percent, &shares, residuals))),
        ("overlaps", plot("Users with both good and bad edits", ("Users + 1", Log), ("Articles", Log), vec![overlaps])),
    ]
}

fn users(measures: &Measures) -> [Figure; 3] {
    use Scale::{Linear, Log};
    let Measures { known, reverts, .. } = measures;
    let times = || reverts.users.iter().map(|user| user.reverted).filter(|&times| times > 0);
    let mut distribution = vec![frequencies("users", times())];
    if let Some(law) = reverts.power_law() {
        let users = times().count() as f64;
        let expected = distribution[0].points.iter().map(|&(times, _)| (times, users * law.chance(times)));
        let points = expected.filter(|&(_, users)| users >= 1.0).collect();
        distribution.push(Series {
            name: format!("power law, exponent {:.2}", law.exponent),
            style: Style::Line,
            points,
        });
    }
    let users = || known.users.iter().zip(&reverts.users);
    let by_activity = vec![
        trend("edits made", Log, users().map(|(counts, _)| (counts.edits.into(), counts.bad_rate()))),
        trend("reverts made", Log, users().map(|(counts, user)| (user.reverts.into(), counts.bad_rate()))),
    ];
    let edges = reverts.edges.iter().map(|(from, to, _)| (reverts.users[from.index()], known.users[to.index()]));
    let by_reverter = vec![trend("", Log, edges.map(|(from, to)| (from.out_degree.into(), to.bad_rate())))];
    let rate = ("Mean revert rate", Linear);
    [
        ("times-reverted", plot("How often users were reverted", ("Times", Log), ("Users", Log), distribution)),
        ("rate-by-activity", plot("Revert rate by a user's activity", ("Edits or reverts", Log), rate, by_activity)),
        (
            "rate-by-reverter",
            plot("Reverted users' revert rate", ("The reverter's out-degree", Log), rate, by_reverter),
        ),
    ]
}
