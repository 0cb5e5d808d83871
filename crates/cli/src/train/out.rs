//! The file that a trained model goes to.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::input;

#[derive(clap::Args)]
pub struct OutArgs {
    /// Where to write the model
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
}

impl OutArgs {
    /// Fails before the long fit, not after. `--out *.xml`, with the model's name forgotten, must not overwrite the
    /// first dump, so only a file that `is_model` may be replaced.
    pub fn check(&self, kind: &str, is_model: fn(&[u8]) -> bool) -> Result<()> {
        let (path, name) = (&self.out, self.out.display());
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: its folder does not exist");
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        let may_replace = || input::read_bounded(path).is_ok_and(|bytes| bytes.is_empty() || is_model(&bytes));
        ensure!(!path.is_file() || may_replace(), "{name} is not a {kind} model, so it is left as it is");
        Ok(())
    }

    pub fn write(&self, model: impl AsRef<[u8]>) -> Result<()> {
        fs::write(&self.out, model).with_context(|| format!("cannot write {}", self.out.display()))
    }
}
