//! Tells files from titles and addresses.

use std::path::Path;

use anyhow::{Result, bail};
use revtrust_source::{Target, Wiki};

const EXPORT_EXTENSIONS: [&str; 5] = ["xml", "gz", "bz2", "xz", "7z"];
const OTHER_EXTENSIONS: [&str; 10] = ["zip", "zst", "tar", "tgz", "txt", "csv", "tsv", "json", "jsonl", "svg"];

pub enum Source<'a> {
    File(&'a Path),
    Wiki(Target),
}

impl<'a> Source<'a> {
    pub fn of(argument: &'a Path, home: &Wiki) -> Result<Self> {
        let Some(typed) = argument.to_str().filter(|&typed| typed != "-") else { return Ok(Self::File(argument)) };
        let is_explicit = Target::is_address(typed) || (typed.starts_with("[[") && typed.ends_with("]]"));
        if argument.symlink_metadata().is_ok() {
            Ok(Self::File(argument))
        } else if !is_explicit && looks_like_file(typed) {
            bail!("no such file; if this is a title, write it as [[{typed}]]")
        } else {
            Ok(Self::Wiki(Target::parse(typed, home)?))
        }
    }
}

/// A file's name may be private, so anything like one stays away from the network.
fn looks_like_file(typed: &str) -> bool {
    let in_folder = Path::new(typed).ancestors().skip(1).any(Path::is_dir);
    let is_extension = |part: &str| {
        let part = part.trim_end().to_ascii_lowercase();
        let is_near = |known: &&str| part.starts_with(*known) || strsim::osa_distance(&part, known) <= 1;
        OTHER_EXTENSIONS.contains(&part.as_str())
            || (part.len() > 1 && part.contains(char::is_alphabetic) && EXPORT_EXTENSIONS.iter().any(is_near))
    };
    in_folder || typed.starts_with("~/") || typed.contains('\\') || typed.split('.').skip(1).any(is_extension)
}

#[cfg(test)]
mod tests {
    use super::looks_like_file;

    #[test]
    fn mistyped_files_are_told_from_titles() {
        let files = ["a.xml", "A.XLM", "a.xm", "a.xml-p1p9", "a.bz", "a.txt", "./a", "/no/a", "src/a", "~/a", r"C:\a"];
        assert_eq!(files.map(looks_like_file), [true; 11]);
        let titles = [
            "Tern",
            "AC/DC",
            "Node.js",
            "Amazon.com",
            "St. Louis",
            "J. R. R. Tolkien",
            "Web 2.0",
            "U.S.",
            "Mac OS X 10.7",
        ];
        assert_eq!(titles.map(looks_like_file), [false; 9]);
    }
}
