use proptest::prelude::*;
use revtrust_core::history::{AuthorClass, Authors, Recurrence, Reverts, StoredHistoryError};
use revtrust_core::{History, Models};

use crate::invariants::check_analysis;
use crate::made_up::{Draft, any_history, cases, report};

#[test]
fn a_revert_has_one_to_fifteen_revisions_between() {
    let recurrence = |between: usize| {
        let others = (0..between).fold(Draft::of(&["start"]), |draft, at| draft.save("Ben", at.to_string()));
        let reverts = Reverts::find(&others.save("Ada", "start").history());
        (reverts.recurrence(between + 1), (0..between + 2).filter(|&at| reverts.is_reverted(at)).count())
    };
    assert_eq!(recurrence(0), (Recurrence::Null, 0));
    assert_eq!(recurrence(1), (Recurrence::Revert(0), 1));
    assert_eq!(recurrence(15), (Recurrence::Revert(0), 15));
    assert_eq!(recurrence(16), (Recurrence::Restoration(0), 0));
}

#[test]
fn names_show_who_is_anonymous() {
    for name in ["192.0.2.1", "192.0.2.xxx", "2001:DB8:0:0:0:0:0:1", "~2026-12345-67", "en>192.0.2.1"] {
        assert_eq!(AuthorClass::of_name(name), AuthorClass::Anonymous, "{name}");
    }
    for name in ["Ada", "1.2.3", "999.1.1.1", "en>Ada", "~Ada"] {
        assert_eq!(AuthorClass::of_name(name), AuthorClass::Registered, "{name}");
    }
    assert_eq!(AuthorClass::of_name(""), AuthorClass::Unknown);
}

#[test]
fn names_show_who_is_a_bot() {
    let mut authors = Authors::default();
    let mut is_bot = |name| {
        let author = authors.add(name);
        authors.is_automated(author)
    };
    assert!(
        ["TidyBot", "Tidy-bot", "Tidybot 2", "TidyBOT~enwiki", "BotTidy", "Bot de limpieza"]
            .into_iter()
            .all(&mut is_bot)
    );
    assert!(!["Botanist", "Robotics fan", "Ada"].into_iter().any(is_bot));
}

#[test]
fn a_stored_history_of_format_1_opens_and_damage_is_noticed() {
    let stored = include_bytes!("data/history-1.bin");
    let history = History::from_bytes(stored).unwrap();
    assert_eq!(report(history), Draft::of(&["Terns dive.", "Terns dive deep."]).report());
    for length in 0..stored.len() {
        assert!(matches!(History::from_bytes(&stored[..length]), Err(StoredHistoryError::Damaged)));
    }
}

#[test]
fn a_changed_history_with_a_right_checksum_is_refused_or_can_be_analysed() {
    let stored = include_bytes!("data/history-1.bin");
    let mut refused = 0;
    for (at, value) in (1..stored.len() - 4).flat_map(|at| [0, 2, 10].map(|value| (at, value))) {
        let mut bytes = stored[..stored.len() - 4].to_vec();
        bytes[at] = value;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        match History::from_bytes(&bytes) {
            Ok(history) if history.revisions().is_empty() => {}
            Ok(history) => _ = check_analysis(history, Models::shipped()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn overlapping_chunks_join_in_any_order_through_storage(draft in any_history(30), cut in 1..30u64) {
        let whole = draft.history();
        let chunk = |is_in: &dyn Fn(u64) -> bool| whole.filter_map(|revision| is_in(revision.id).then(|| revision.clone()));
        let mut joined = History::from_bytes(&chunk(&|id| id >= cut).to_bytes()).unwrap();
        joined.join(&chunk(&|id| id <= cut));
        prop_assert_eq!(report(joined), report(whole));
    }
}
