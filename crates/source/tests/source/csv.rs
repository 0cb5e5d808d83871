//! Cells that stay text.

use revtrust_source::csv::cell;

#[test]
fn formulas_and_escapes_are_defused_and_other_text_is_untouched() {
    for formula in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\r1", "＝1"] {
        assert_eq!(cell(formula), format!("'{formula}"));
    }
    assert_eq!(cell("\x1b[2Ja=b\n\"c\""), "\u{fffd}[2Ja=b\n\"c\"");
}
