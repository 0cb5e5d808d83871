//! Files of both trained models, through to a report.
#![cfg_attr(fuzzing, no_main)]

use revtrust_core::Models;
use revtrust_core::risk::RiskModel;
use revtrust_core::trust::SurvivalModel;
use revtrust_fuzz::core_invariants::check_analysis;
use revtrust_fuzz::{made_up, resealed};

/// The checksum of a risk model covers what follows this.
const RISK_HEADER: &[u8] = b"revtrust risk\n\x01";

fn check(bytes: &[u8]) {
    let shipped = || Models::shipped().clone();
    let models = if let Ok(risk) = RiskModel::from_bytes(&resealed(bytes, RISK_HEADER.len())) {
        Models { risk, ..shipped() }
    } else if let Ok(survival) = SurvivalModel::from_json(&String::from_utf8_lossy(bytes)) {
        Models { survival, ..shipped() }
    } else {
        return;
    };
    check_analysis(made_up::page(13), &models);
}

revtrust_fuzz::target!(check);
