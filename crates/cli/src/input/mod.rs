//! Export files and user lists, as every subcommand reads them.

mod shelf;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use revtrust_core::History;
use revtrust_core::history::AuthorClass;
use revtrust_source::export::{ExportReader, Keep, Step};
use revtrust_source::{UserLists, limits};
use unicode_normalization::UnicodeNormalization;

use crate::console;
pub use shelf::Shelf;

/// Exports carry no user groups, so these lists supply them.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "User lists, one name a line")]
pub struct UserListArgs {
    /// Administrators
    #[arg(long, value_name = "FILE")]
    admins: Vec<PathBuf>,
    /// Bots
    #[arg(long, value_name = "FILE")]
    bots: Vec<PathBuf>,
    /// Users blocked from the whole site
    #[arg(long, value_name = "FILE")]
    blocked: Vec<PathBuf>,
}

impl UserListArgs {
    pub fn load(&self) -> Result<UserLists> {
        let mut lists = UserLists::default();
        let files =
            [(AuthorClass::Admin, &self.admins), (AuthorClass::Bot, &self.bots), (AuthorClass::Blocked, &self.blocked)];
        for (class, paths) in files {
            for path in paths {
                if read_text(path).and_then(|list| Ok(lists.add(class, &list)?)).with_context(|| label(path))? == 0 {
                    console::note(&format!("{}: the list has no names", label(path)));
                }
            }
        }
        Ok(lists)
    }
}

/// Reads a file that is needed whole: a user list or a model.
pub fn read_bounded(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::WHOLE_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= limits::WHOLE_FILE_BYTES,
        "the file passes the limit of {} MiB",
        limits::WHOLE_FILE_BYTES >> 20
    );
    Ok(bytes)
}

/// The same, as text.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bounded(path)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "the file is not valid UTF-8; save it as UTF-8");
    // Wikis compose accents, and some editors do not.
    Ok(text.nfc().collect())
}

/// What to call a file in messages.
pub fn label(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// Reads the files (`-` is standard input) and gives each page once, with its chunks joined and its authors classed,
/// in order of first appearance. The first bad file is an error.
pub fn read_pages(files: &[PathBuf], lists: &UserListArgs) -> Result<impl Iterator<Item = Result<History>> + use<>> {
    let lists = lists.load()?;
    let mut shelf = Shelf::new(None);
    for path in files {
        read_file(path, &Keep::All, &mut shelf, Err)?;
    }
    Ok(shelf.places().map(move |place| {
        let mut history = shelf.take(place)?;
        lists.apply(&mut history);
        Ok(history)
    }))
}

/// Shelves the pages of one file. After an error the finished pages stay, and the one cut short is withdrawn. An error
/// that spoils only that page goes to `on_bad_page`.
pub fn read_file(path: &Path, keep: &Keep, shelf: &mut Shelf, on_bad_page: fn(Error) -> Result<()>) -> Result<()> {
    let progress = console::progress(&label(path), "read {bytes} of {total_bytes}");
    let open = || -> Result<ExportReader> {
        if path == "-" {
            return Ok(ExportReader::from_stream(io::stdin().lock())?);
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            bail!("this is a folder; name the export files in it");
        }
        progress.set_length(metadata.len());
        Ok(ExportReader::open(file)?)
    };
    let mut reader = open().with_context(|| label(path))?.keep(keep.clone());
    loop {
        match reader.step() {
            Ok(Step::Page(chunk)) => shelf.add(*chunk, reader.seam())?,
            Ok(Step::Working | Step::Skipped { .. }) => {}
            Ok(Step::Done) => return Ok(()),
            Err(error) => {
                let mut place = label(path);
                if let Some(page) = reader.current_page().filter(|page| !page.title.is_empty()) {
                    shelf.withdraw(page);
                    place = format!("{place}, in the page \"{}\"", page.title);
                }
                let handle = if reader.abandon_page(&error) { on_bad_page } else { Err };
                handle(Error::new(error).context(place))?;
            }
        }
        progress.set_position(reader.bytes_read());
    }
}
