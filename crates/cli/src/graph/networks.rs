//! The columns of each network's files.

use std::io;
use std::path::Path;

use revtrust_core::history::AuthorId;
use revtrust_lab::wiki::{Counts, Known, Timing};

use super::Measures;
use super::files::Cell::{Count, Number, Text};
use super::files::{Column, Elements, write_csv, write_graphml};

pub fn write(measures: &Measures, folder: &Path) -> io::Result<()> {
    links(measures, folder)?;
    reverts(measures, folder)?;
    user_articles(measures, folder)?;
    edits(measures, folder)
}

fn links(measures: &Measures, folder: &Path) -> io::Result<()> {
    let Measures { log, known, places, residuals, overlaps, .. } = measures;
    let columns: &[Column<usize>] = &[
        ("title", &|at| Text(&log.titles[at])),
        ("edits", &|at| Count(known.articles[at].edits)),
        ("bad_edits", &|at| Count(known.articles[at].bad)),
        ("revert_rate", &|at| Number(known.articles[at].bad_rate())),
        ("residual", &|at| Number(residuals[at])),
        ("in_degree", &|at| Count(places[at].incoming.degree)),
        ("out_degree", &|at| Count(places[at].outgoing.degree)),
        ("in_ratio", &|at| Number(places[at].in_ratio())),
        ("in_mean_edits", &|at| Number(places[at].incoming.mean_edits())),
        ("out_mean_edits", &|at| Number(places[at].outgoing.mean_edits())),
        ("in_revert_rate", &|at| Number(places[at].incoming.mean_bad_rate)),
        ("out_revert_rate", &|at| Number(places[at].outgoing.mean_bad_rate)),
        ("balance", &|at| Number(places[at].balance())),
        ("pagerank", &|at| Number(places[at].pagerank)),
        ("hub", &|at| Number(places[at].hub)),
        ("authority", &|at| Number(places[at].authority)),
        ("clustering", &|at| Number(places[at].clustering)),
        ("overlap", &|at| Number(overlaps[at].map_or(f64::NAN, f64::from))),
    ];
    let links: Vec<[usize; 2]> = measures.links.links().map(|(from, to)| [from as usize, to as usize]).collect();
    let ends: &[Column<&[usize; 2]>] =
        &[("from", &|link| Text(&log.titles[link[0]])), ("to", &|link| Text(&log.titles[link[1]]))];
    write_csv(&folder.join("articles.csv"), columns, 0..places.len())?;
    write_csv(&folder.join("links.csv"), ends, links.iter())?;
    let (nodes, edges) = (Elements { columns, rows: 0..places.len() }, Elements { columns: &[], rows: links.iter() });
    write_graphml(&folder.join("links.graphml"), "directed", nodes, edges, |&link| link)
}

fn reverts(measures: &Measures, folder: &Path) -> io::Result<()> {
    let Measures { log, known, reverts, .. } = measures;
    let ids: Vec<AuthorId> = log.users.ids().collect();
    let columns: &[Column<usize>] = &[
        ("user", &|at| Text(log.users.name(ids[at]))),
        ("class", &|at| Text(log.users.class(ids[at]).name())),
        ("edits", &|at| Count(known.users[at].edits)),
        ("bad_edits", &|at| Count(known.users[at].bad)),
        ("revert_rate", &|at| Number(known.users[at].bad_rate())),
        ("reverts", &|at| Count(reverts.users[at].reverts)),
        ("reverted", &|at| Count(reverts.users[at].reverted)),
        ("out_degree", &|at| Count(reverts.users[at].out_degree)),
        ("in_degree", &|at| Count(reverts.users[at].in_degree)),
    ];
    let edge_columns: &[Column<&(AuthorId, AuthorId, u32)>] = &[
        ("reverter", &|edge| Text(log.users.name(edge.0))),
        ("reverted", &|edge| Text(log.users.name(edge.1))),
        ("count", &|edge| Count(edge.2)),
    ];
    let users = (0..ids.len()).filter(|&at| !log.is_hidden(ids[at]));
    write_csv(&folder.join("users.csv"), columns, users.clone())?;
    write_csv(&folder.join("reverts.csv"), edge_columns, reverts.edges.iter())?;
    let nodes =
        Elements { columns, rows: users.filter(|&at| reverts.users[at].reverts + reverts.users[at].reverted > 0) };
    let edges = Elements { columns: &edge_columns[2..], rows: reverts.edges.iter() };
    write_graphml(&folder.join("reverts.graphml"), "directed", nodes, edges, |edge| [edge.0.index(), edge.1.index()])
}

fn user_articles(measures: &Measures, folder: &Path) -> io::Result<()> {
    let Measures { log, known, .. } = measures;
    let columns: &[Column<usize>] = &[
        ("user", &|at| Text(log.users.name(log.pairs[at].user))),
        ("title", &|at| Text(&log.titles[log.pairs[at].article as usize])),
        ("good_edits", &|at| Count(known.pairs[at].edits - known.pairs[at].bad)),
        ("bad_edits", &|at| Count(known.pairs[at].bad)),
    ];
    let pairs = (0..log.pairs.len()).filter(|&at| !log.is_hidden(log.pairs[at].user));
    write_csv(&folder.join("user-articles.csv"), columns, pairs.clone())?;

    // Articles are numbered first, then users.
    let (articles, ids) = (log.titles.len(), log.users.ids().collect::<Vec<_>>());
    let user = |at: usize| at.checked_sub(articles).map(|user| ids[user]);
    let node_columns: &[Column<usize>] = &[
        ("name", &|at| Text(user(at).map_or_else(|| &*log.titles[at], |user| log.users.name(user)))),
        ("kind", &|at| Text(user(at).map_or("article", |_| "user"))),
    ];
    let rows = (0..articles + ids.len()).filter(|&at| !user(at).is_some_and(|user| log.is_hidden(user)));
    let (nodes, edges) = (Elements { columns: node_columns, rows }, Elements { columns: &columns[2..], rows: pairs });
    let ends = |at: usize| [articles + log.pairs[at].user.index(), log.pairs[at].article as usize];
    write_graphml(&folder.join("user-articles.graphml"), "undirected", nodes, edges, ends)
}

/// Each edit in order of time, with the counts for its user, its article and the two together just before it.
fn edits(measures: &Measures, folder: &Path) -> io::Result<()> {
    let log = measures.log;
    let columns: &[Column<(usize, [Counts; 3])>] = &[
        ("unix_time", &|(at, _)| Count(log.edits[at].time)),
        ("title", &|(at, _)| Text(&log.titles[log.pair(at).article as usize])),
        ("user", &|(at, _)| Text(log.users.name(log.pair(at).user))),
        ("reverted", &|(at, _)| Count(log.edits[at].is_bad().into())),
        ("user_edits", &|(_, [user, ..])| Count(user.edits)),
        ("user_bad_edits", &|(_, [user, ..])| Count(user.bad)),
        ("article_edits", &|(_, [_, article, _])| Count(article.edits)),
        ("article_bad_edits", &|(_, [_, article, _])| Count(article.bad)),
        ("good_edit_probability", &|(_, [.., together])| Number(together.good_rate())),
        ("bad_edit_probability", &|(_, [.., together])| Number(together.bad_rate())),
    ];
    let mut known = Known::new(log, Timing::Causal);
    let rows = log.by_time().into_iter().map(|edit| (edit as usize, known.step(edit as usize)));
    write_csv(&folder.join("edits.csv"), columns, rows)
}
