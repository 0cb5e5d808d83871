//! Finds what raised each edit's risk, by scoring the edit again without each cause in turn.

use super::causes::{CAUSES, is_repair};
use super::features::{Evidence, Stage};
use super::{Risk, RiskModel, RiskReason};
use crate::order::sort_by_number;

/// A lower risk needs no explaining.
const EXPLAINED_FROM: f32 = 0.1;
/// A reason must add this much to the log-odds.
const LEAST_EFFECT: f32 = 0.1;
/// An edit gets at most this many reasons, and one fewer about conduct, so that the rest is never hidden.
const MOST_REASONS: usize = 4;

/// What one reason adds to one edit's log-odds.
struct Effect {
    edit: usize,
    reason: RiskReason,
    log_odds: f32,
}

/// Fills in the reasons. `parts` holds what each stage added to each edit's log-odds.
pub(super) fn explain(model: &RiskModel, edits: &[Evidence], parts: &[Vec<f32>], risks: &mut [Risk]) {
    let (mut variants, mut effects) = (Vec::new(), Vec::new());
    for (edit, evidence) in edits.iter().enumerate().filter(|&(edit, _)| risks[edit].probability >= EXPLAINED_FROM) {
        let is_repair = is_repair(&evidence.row);
        for cause in &CAUSES {
            if (cause.holds)(&evidence.row) && !(is_repair && cause.reason.is_conduct()) {
                variants.push(evidence.clone());
                (cause.remove)(&mut variants[effects.len()].row);
                effects.push(Effect { edit, reason: cause.reason, log_odds: 0.0 });
            }
        }
    }
    for (stage, part) in Stage::ALL.into_iter().zip(parts) {
        let differs = |(variant, effect): (&Evidence, &Effect)| {
            variant.has(stage) && variant.values(stage).iter().ne(edits[effect.edit].values(stage))
        };
        let differs: Vec<bool> = variants.iter().zip(&effects).map(differs).collect();
        let without = model.stage_log_odds(stage, &variants, |variant| differs[variant]);
        for (variant, effect) in effects.iter_mut().enumerate().filter(|&(variant, _)| differs[variant]) {
            effect.log_odds += part[effect.edit] - without[variant];
        }
    }
    effects.retain(|effect| effect.log_odds >= LEAST_EFFECT);
    sort_by_number(&mut effects, |effect| -f64::from(effect.log_odds));
    for (is_conduct, most) in [(true, MOST_REASONS - 1), (false, MOST_REASONS)] {
        for effect in effects.iter().filter(|effect| effect.reason.is_conduct() == is_conduct) {
            let reasons = &mut risks[effect.edit].reasons;
            reasons.extend((reasons.len() < most).then_some(effect.reason));
        }
    }
}
