//! Revert risk, its reasons, and the page's revert network.

use proptest::prelude::*;
use revtrust_core::graph::RevertNetwork;
use revtrust_core::history::{AuthorClass, Reverts, Revision, Tags, Text};
use revtrust_core::origin::Trace;
use revtrust_core::risk::features::{Evidence, Stage};
use revtrust_core::risk::{Risk, RiskModel, RiskModelError, RiskReason, TrackRecord};
use revtrust_core::{History, Models};

use crate::made_up::{Draft, any_history, article, cases, sentence, without_texts};

const SCRAWL: &str = " jake is sooo dumb LOL!!!";
const SOURCED: &str = " The [[bird1]] is a visitor to the coast.<ref>{{cite book|title=The coast|year=1991}}</ref>";

fn risks(history: &History) -> Vec<Risk> {
    let reverts = Reverts::find(history);
    Models::shipped().risk.assess(history, &reverts, &Trace::new(history, &reverts).unwrap())
}

fn last_risk(draft: &Draft) -> Risk {
    risks(&draft.history()).pop().unwrap()
}

/// A page on which every anonymous edit so far was reverted.
fn besieged(rounds: usize) -> Draft {
    (0..rounds).fold(article(), |draft, round| {
        let text = draft.text();
        let spoilt = draft.append(&format!("192.0.2.{}", round % 200), &format!("{SCRAWL} {round}"));
        spoilt.save("Keeper", text).touched_by([format!("Reviewer {}", round % 9)])
    })
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn cutting_a_history_short_changes_no_earlier_risk(draft in any_history(40), missing in any::<u64>()) {
        let lacking = |draft: &Draft| without_texts(&draft.history(), Text::NotFetched, |id| (missing >> id).is_multiple_of(4));
        for history_of in [&Draft::history as &dyn Fn(&Draft) -> History, &lacking] {
            let whole = risks(&history_of(&draft));
            for length in (1..draft.edits.len()).step_by(3) {
                let cut = Draft { edits: draft.edits[..length].to_vec() };
                prop_assert_eq!(&risks(&history_of(&cut))[..], &whole[..length]);
            }
        }
    }

    #[test]
    fn todays_groups_blocks_and_tags_are_no_features(draft in any_history(30)) {
        let history = draft.history();
        let tags = Tags { revert: true, reverted: true };
        let mut marked = history.filter_map(|revision| Some(Revision { tags, ..revision.clone() }));
        for (author, &class) in marked.authors.ids().zip(AuthorClass::ALL.iter().cycle().skip(3)) {
            marked.authors.set_class(author, class);
        }
        prop_assert_eq!(risks(&marked), risks(&history));
    }

    #[test]
    fn a_temporary_account_is_judged_as_an_address_is(draft in any_history(30)) {
        let mut renamed = draft.history();
        let mut authors = revtrust_core::history::Authors::default();
        for author in renamed.authors.ids() {
            authors.add(&renamed.authors.name(author).replace("192.0.2.", "~2026-41-"));
        }
        renamed.authors = authors;
        prop_assert_eq!(risks(&renamed), risks(&draft.history()));
    }
}

#[test]
fn every_feature_is_filled_in() {
    let draft =
        besieged(12).append("TidyBot", SOURCED).append("Ada", "\n== See also ==\n* [https://example.org Terns]");
    let text = draft.text();
    let draft = draft
        .save("192.0.2.250", text.replace("1991", "1066").replace("[[", "'"))
        .save("192.0.2.250", text.replace("== See also ==", ""))
        .save("192.0.2.250", &text)
        .save("192.0.2.251", "")
        .save("Ada", &text)
        .save("192.0.2.251", "")
        .save("Ben", format!("{text} {}", sentence(1)))
        .save("Ben", &text)
        .save("Cy", text.replace("visitor7 ", "visiter7 "))
        .append("192.0.2.250", SCRAWL);
    let history = draft.history().filter_map(|revision| {
        let id = revision.id;
        let comment = ["/* Range */ See [[Talk]]", "fix", "fix"][id as usize % 3];
        let timestamp = revision.timestamp + (id * id) as i64;
        Some(Revision { minor: id % 2 == 0, comment: Some(comment.into()), timestamp, ..revision.clone() })
    });
    let reverts = Reverts::find(&history);
    let rows: Vec<Evidence> =
        Evidence::of(&history, &reverts, Some(&Trace::new(&history, &reverts).unwrap())).collect();
    for column in 0..Stage::Content.width() {
        let values = rows.iter().map(|row| row.values(Stage::Content)[column]);
        assert!(values.clone().all(f32::is_finite), "column {column}");
        let known: Vec<f32> = values.filter(|&value| value > revtrust_core::risk::features::UNKNOWN).collect();
        assert!(known.iter().any(|value| value.total_cmp(&known[0]).is_ne()), "column {column} never varies");
    }
}

#[test]
fn damage_is_flagged_for_what_it_does() {
    let page = besieged(20);
    let scrawl = last_risk(&page.clone().append("192.0.2.99", SCRAWL));
    assert!(scrawl.is_flagged() && scrawl.reasons.contains(&RiskReason::PlainText), "{scrawl:?}");
    let blanking = last_risk(&page.clone().save("192.0.2.99", ""));
    assert!(blanking.is_flagged() && blanking.reasons[0] == RiskReason::LargeRemoval, "{blanking:?}");
    let again = last_risk(&page.clone().save("192.0.2.99", "").save("Keeper", page.text()).save("192.0.2.98", ""));
    assert!(again.is_flagged() && again.reasons.contains(&RiskReason::RepeatsRevertedEdit), "{again:?}");
}

#[test]
fn a_reason_is_given_only_when_it_is_true() {
    let page = besieged(20);
    let reworded = last_risk(&page.clone().save("192.0.2.99", page.text().replace("visitor7 ", "1066 ")));
    let long = last_risk(&page.clone().append("192.0.2.99", &format!("\n{}{SOURCED}", SCRAWL.repeat(60))));
    for risk in [reworded, long] {
        let untrue = [RiskReason::PlainText, RiskReason::BreaksMarkup, RiskReason::LargeRemoval];
        assert!(!risk.reasons.is_empty() && !risk.reasons.iter().any(|reason| untrue.contains(reason)), "{risk:?}");
    }
}

#[test]
fn nobody_is_flagged_for_being_anonymous() {
    let draft = besieged(60).append("192.0.2.99", SOURCED);
    let explained = draft.history().filter_map(|revision| {
        let comment = if revision.id == draft.edits.len() as u64 {
            Some("add a source".into())
        } else {
            revision.comment.clone()
        };
        Some(Revision { comment, ..revision.clone() })
    });
    assert!(!risks(&explained).pop().unwrap().is_flagged());
    let reasons = vec![RiskReason::Anonymous, RiskReason::NewToPage, RiskReason::PageOftenReverted];
    assert!(!Risk { probability: 0.99, reasons }.is_flagged());
}

#[test]
fn a_revert_or_self_revert_is_not_taken_for_damage() {
    let page = besieged(20);
    for spoilt in [page.clone().save("192.0.2.99", ""), page.clone().append("192.0.2.99", &SCRAWL.repeat(200))] {
        for repairer in ["192.0.2.99", "192.0.2.98", "Stranger"] {
            let repair = last_risk(&spoilt.clone().save(repairer, page.text()));
            assert!(!repair.is_flagged() && repair.probability < last_risk(&spoilt).probability - 0.3, "{repair:?}");
        }
    }
}

#[test]
fn the_same_edit_is_riskier_where_such_edits_are_reverted() {
    let calm = article().touched_by((0..60).map(|edit| format!("192.0.2.{edit}")));
    let [calm, besieged] = [calm, besieged(20)].map(|page| last_risk(&page.append("192.0.2.99", " So it is.")));
    assert!(calm.probability < besieged.probability / 2.0, "{calm:?} {besieged:?}");
}

#[test]
fn the_newest_500_revisions_and_two_texts_give_the_same_risk() {
    let history = besieged(220).append("192.0.2.7", SCRAWL).history();
    let last = history.revisions().len() as u64;
    let mut listed = history.filter_map(|revision| {
        let mut sha1 = [0; 20];
        sha1[..4].copy_from_slice(&crc32fast::hash(history.texts.text(revision.text.id()?).as_bytes()).to_le_bytes());
        let text = if revision.id + 2 > last { revision.text } else { Text::NotFetched };
        (revision.id + 500 > last).then(|| Revision { sha1: Some(sha1), text, ..revision.clone() })
    });
    listed.provenance.starts_late = true;
    let (whole, partial) = (risks(&history).pop().unwrap(), risks(&listed).pop().unwrap());
    assert!((whole.probability - partial.probability).abs() < 0.01, "{whole:?} {partial:?}");
}

#[test]
fn a_hidden_text_of_unknown_size_is_not_a_blanking() {
    let history = besieged(5).reviewed(6).history();
    let hidden = history.revisions().len() - 3;
    let lacking = history.filter_map(|revision| {
        let is_hidden = revision.id == hidden as u64 + 1;
        Some(if is_hidden { Revision { text: Text::Hidden, size: None, ..revision.clone() } } else { revision.clone() })
    });
    assert!(risks(&lacking)[hidden..].iter().all(|risk| risk.probability < 0.1));
}

#[test]
fn a_stored_model_opens_again_and_damage_is_refused() {
    let bytes = RiskModel::shipped().to_bytes();
    assert!(bytes.starts_with(b"revtrust risk\n\x01") && bytes.len() < 300_000);
    assert_eq!(RiskModel::from_bytes(&bytes), Ok(RiskModel::shipped()));
    let changed = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 2;
        RiskModel::from_bytes(&bytes).err()
    };
    let errors = [RiskModelError::NotAModel, RiskModelError::Format(3), RiskModelError::Damaged];
    assert_eq!([0, 14, 9000].map(changed), errors.map(Some));
    for length in [14, 15, 17, 9000] {
        assert_eq!(RiskModel::from_bytes(&bytes[..length]), Err(RiskModelError::Damaged));
    }
}

#[test]
fn the_track_record_leaves_out_the_newest_edit() {
    let record = |draft: Draft| TrackRecord::new(&risks(&draft.history()), &Reverts::find(&draft.history()));
    let long = record(besieged(20).append("192.0.2.99", SCRAWL));
    assert_eq!((long.edits, long.reverted, long.flagged), (61, 20, long.flagged_and_reverted));
    assert!(long.flagged > 15 && long.auc.unwrap() > 0.95, "{long:?}");
    let new = record(article());
    assert_eq!((new.edits, new.auc, new.calibration), (0, None, Vec::new()));
}

#[test]
fn the_revert_network_keeps_an_edit_war_over_single_reverts() {
    let page = besieged(3);
    let (text, other) = (page.text(), page.text() + " Or not.");
    let draft = page.save("Ada", &other).save("Ben", &text).save("Ada", &other).append("Cy", "!").save("Cy", &other);
    let history = draft.history();
    let edges = |most_nodes| {
        let network = RevertNetwork::new(&history, &Reverts::find(&history), most_nodes);
        let name = |node: u32| &network.nodes[node as usize].author;
        let edges = network.edges.iter().map(|edge| format!("{}>{} {}", name(edge.from), name(edge.to), edge.count));
        (edges.collect::<Vec<_>>(), network.omitted)
    };
    assert_eq!(edges(2), (vec!["Ada>Ben 1".to_owned(), "Ben>Ada 1".to_owned()], 4));
    assert_eq!((edges(9).0.len(), edges(9).1), (5, 0));
}

#[test]
fn a_model_file_of_format_1_opens_and_still_tells_damage_from_upkeep() {
    let model = RiskModel::from_bytes(include_bytes!("data/risk-1.bin")).unwrap();
    assert_eq!(model.version(), "5fbc62ea");
    let page = crate::made_up::article().reviewed(30).save("192.0.2.9", "LOL!!!!").analysis();
    let risks = model.assess(page.history(), page.reverts(), page.trace());
    assert!(risks[30].probability < 0.1 && risks[31].probability > 0.4, "{:?}", &risks[30..]);
}
