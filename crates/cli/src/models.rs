//! Models that users have trained themselves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use revtrust_core::Models;
use revtrust_core::risk::RiskModel;
use revtrust_core::trust::survival::{SurvivalModel, SurvivalModelError};

use crate::input;

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A model from `revtrust train risk`, in place of the shipped one
    #[arg(long, value_name = "FILE", help_heading = "Model")]
    pub risk_model: Option<PathBuf>,
    /// A model from `revtrust train survival`, in place of the shipped one
    #[arg(long, value_name = "FILE", help_heading = "Model")]
    pub survival_model: Option<PathBuf>,
}

impl ModelArgs {
    pub fn load(&self) -> Result<Models> {
        let mut models = Models::shipped().clone();
        if let Some(path) = &self.risk_model {
            models.risk = read_risk(path)?;
        }
        if let Some(path) = &self.survival_model {
            models.survival = read(path, |bytes| Ok(parse_survival(bytes)?))?;
        }
        Ok(models)
    }
}

pub fn read_risk(path: &Path) -> Result<RiskModel> {
    read(path, |bytes| Ok(RiskModel::from_bytes(bytes)?))
}

pub fn parse_survival(bytes: &[u8]) -> Result<SurvivalModel, SurvivalModelError> {
    SurvivalModel::from_json(&encoding_rs::UTF_8.decode(bytes).0)
}

fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    input::read_bounded(path).and_then(|bytes| parse(&bytes)).with_context(|| input::label(path))
}
