use revtrust_core::history::Revision;
use revtrust_core::report::{Doubt, Level, Reason};

use crate::made_up::{Draft, article, report, sentence};

/// A page that is often damaged and always repaired, in 102 revisions.
fn watched() -> Draft {
    let rounds = (0..10).fold(article(), |draft, round| {
        let clean = draft.text();
        draft.append(&format!("192.0.2.{round}"), &format!(" LOL{round}")).save("Keeper", clean).reviewed(8)
    });
    let respaced = rounds.text().replacen("\n\n", "\n\n\n", 1);
    rounds.save("Ada", respaced)
}

fn vandalise(draft: Draft) -> Draft {
    let text = draft.text().replace(&sentence(7), "YOU ARE ALL SO STUPID!!!!!!!! hahahaha");
    draft.save("192.0.2.77", text)
}

#[test]
fn one_author_and_bots_are_too_little_review() {
    let verdict = article().touched_by(["Founder", "Sweeper", "Founder", "TidyBot"].map(String::from)).report().verdict;
    assert_eq!((verdict.level, &verdict.reasons[0]), (Level::TooLittleReview, &Reason::FewReviewers { reviewers: 0 }));
}

#[test]
fn a_well_reviewed_page_says_by_how_many() {
    let verdict = watched().report().verdict;
    assert!([Level::Settled, Level::DoubtfulPassages].contains(&verdict.level), "{verdict:?}");
    assert_eq!(verdict.reasons.last(), Some(&Reason::Reviewed { reviews: 81, reviewers: 9 }));
    assert_eq!((verdict.unreviewed, verdict.better_version), (vec![102], None));
}

#[test]
fn a_risky_edit_leads_and_a_bot_does_not_clear_it() {
    let verdict = vandalise(watched()).touched_by(["Sweeper".to_owned()]).report().verdict;
    assert_eq!(verdict.level, Level::RiskyEdit);
    assert!(matches!(verdict.reasons[0], Reason::RiskyEdit { revision: 103, .. }));
    assert_eq!(verdict.better_version, Some(102));
    let worst = &verdict.passages[0];
    assert_eq!((worst.origin, worst.excerpt.as_str()), (103, "YOU ARE ALL SO STUPID!!!!!!!! hahahaha"));
    assert_eq!(worst.doubts[..2], [Doubt::Unreviewed, Doubt::RiskyEdit]);
}

#[test]
fn an_edit_tagged_as_reverted_no_longer_stands() {
    let tagged = vandalise(watched()).history().filter_map(|revision| {
        let mut tagged: Revision = revision.clone();
        tagged.tags.reverted = revision.id == 103;
        Some(tagged)
    });
    let report = report(tagged);
    assert!(report.revisions[102].reverted && !report.verdict.unreviewed.contains(&103));
}

#[test]
fn an_edit_war_points_at_the_revert_that_put_the_damage_back() {
    let (clean, damaged) = (watched().text(), vandalise(watched()).text());
    let war = (0..2).fold(vandalise(watched()), |draft, _| draft.save("Keeper", &clean).save("192.0.2.77", &damaged));
    let verdict = war.report().verdict;
    assert!(matches!(verdict.reasons[0], Reason::RiskyEdit { revision: 107, .. }), "{verdict:?}");
    assert!(verdict.reasons.contains(&Reason::EditWar { reverts: 3, editors: 2 }));
}
