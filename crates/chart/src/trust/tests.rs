use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use revtrust_core::history::{Revision, Text};
use revtrust_core::report::{Interval, Options};
use revtrust_core::{Analysis, History, Models};

use super::curve::Version;
use super::*;
use crate::Theme;

fn version(saved: i64, mean: f32) -> Version {
    let trust = Interval { mean, low: mean * 0.9, high: mean.midpoint(1.0) };
    Version { saved, trust, major: false, revert: false, reverted: false, estimated: false }
}

/// A version an hour, all trusted alike, but for one blanking in the middle.
fn blanked_once(versions: usize) -> TrustChart {
    let mut versions: Vec<_> = (0..versions).map(|at| version(at as i64 * 3600, 0.9)).collect();
    let middle = versions.len() / 2;
    versions[middle] = Version { reverted: true, major: true, ..version(versions[middle].saved, 0.05) };
    versions[middle + 1].revert = true;
    TrustChart::new(Curve { versions }, [])
}

#[test]
fn the_pointer_finds_the_version_under_it() {
    let (chart, surface) = (blanked_once(100), Surface::default());
    for along in [Along::Date, Along::Revision] {
        let view = View { along, ..View::default() };
        for position in 0..100 {
            let spot = chart.spot(&view, surface, position).unwrap();
            assert_eq!(chart.hit(&view, surface, spot.x + 1.0, spot.y), Some(spot));
            assert!((chart.value_at(&view, surface, spot.x) - spot.value).abs() < 1e-6);
        }
    }
}

#[test]
fn one_blanking_among_50_000_versions_is_drawn_and_can_be_picked() {
    let (chart, view, surface) = (blanked_once(50_000), View::default(), Surface::default());
    let blanking = chart.spot(&view, surface, 25_000).unwrap();
    assert_eq!(chart.hit(&view, surface, blanking.x + 3.0, blanking.y - 20.0), Some(blanking));

    let svg = chart.drawing(&view, surface).svg();
    assert!(svg.contains(&format!(",{} ", (blanking.y * 4.0).round())), "no line reaches down to the blanking");
    assert!(svg.len() < 40_000, "{} bytes: the size should follow the pixels, not the versions", svg.len());
}

#[test]
fn the_curve_ends_at_the_headline() {
    let mut history = History::default();
    let (author, text) = (history.authors.add("Ada"), Text::Present(history.texts.add("Terns dive.")));
    history.extend([Revision::new(1, 0, author, text)]);
    let mut report = Analysis::new(history, Models::shipped()).unwrap().report(&Options::default()).unwrap();
    (report.trust.mean, report.revisions[0].trust.mean) = (0.9155, 0.9148);
    assert_eq!(Curve::new(&report).versions[0].trust, report.trust);
}

#[test]
fn zooming_hides_the_rest() {
    let (chart, surface) = (blanked_once(100), Surface::default());
    let view = View { along: Along::Revision, zoom: Some([10.0, 20.0]), ..View::default() };
    assert_eq!(chart.hit(&view, surface, 0.0, 0.0).unwrap().position, 9);
    assert_eq!(chart.hit(&view, surface, surface.width, 0.0).unwrap().position, 19);
    let svg = chart.drawing(&view, surface).svg();
    assert!(svg.contains("\n80%\n") && !svg.contains("\n0%\n"), "the trust axis should close in on what is shown");
}

#[test]
fn the_key_names_only_what_the_history_has_and_words_stay_text() {
    let labels = Labels {
        title: "<script>\u{1b}&".into(),
        major: "Major edit".into(),
        estimated: "Estimated".into(),
        ..Labels::default()
    };
    let svg = blanked_once(10).drawing(&View { labels, ..View::default() }, Surface::default()).svg();
    assert!(svg.contains("&lt;script&gt; &amp;") && svg.contains("Major edit") && !svg.contains("Estimated"));
}

fn any_curve() -> impl Strategy<Value = Curve> {
    let gaps = prop_oneof![Just(0), 0..100_i64, 0..1_000_000_000_i64];
    prop::collection::vec((gaps, 0.0..=1.0_f32, any::<[bool; 4]>()), 0..30).prop_map(|steps| {
        let versions = steps.into_iter().scan(-1000, |saved, (gap, mean, [major, revert, reverted, estimated])| {
            *saved += gap;
            Some(Version { major, revert, reverted, estimated, ..version(*saved, mean) })
        });
        Curve { versions: versions.collect() }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_history_stays_on_the_surface(
        first in any_curve(),
        other in any_curve(),
        by_date: bool,
        shares in prop::option::of([-0.5..1.5, -0.5..1.5_f64]),
        width in 200.0..1000.0_f64,
    ) {
        let chart = TrustChart::new(first, [other]);
        let along = if by_date { Along::Date } else { Along::Revision };
        let [from, to] = chart.extent(along);
        let zoom = shares.map(|shares| shares.map(|share| from + share * (to - from)));
        let view = View { along, zoom, hover: Some(3), ..View::default() };
        let svg = chart.drawing(&view, Surface { width, height: 200.0, theme: Theme::Dark }).svg();
        let lists = svg.split("points=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0);
        for point in lists.flat_map(str::split_whitespace) {
            let (x, y) = point.split_once(',').unwrap();
            prop_assert!((1.0..=width * 4.0).contains(&x.parse().unwrap()), "{point}");
            prop_assert!((1.0..=800.0).contains(&y.parse().unwrap()), "{point}");
        }
    }
}
