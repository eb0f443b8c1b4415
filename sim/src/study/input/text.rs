//! A file as text, whatever its encoding and line ends.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1251, WINDOWS_1252};

use crate::{Error, Result};

/// The most bytes in a workbook, a baseline, a rule file or any other file that is read whole.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
/// The most bytes in a study or a check file, which can take hundreds of times as much to parse.
const MAX_STUDY_BYTES: u64 = 2 << 20;

/// Reads a file of UTF-8, UTF-16, Windows-1251 or Windows-1252, and ends every line with `\n`.
///
/// A folder, a pipe, a device or a file beyond [`MAX_FILE_BYTES`] is refused unopened.
pub fn read_text(path: &Path) -> Result<String> {
    read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|cause| unreadable(path, cause))
}

/// As [`read_text`], for a study or a check file.
pub(crate) fn read_study(path: &Path) -> Result<String> {
    within(MAX_STUDY_BYTES, read_text(path)?).map_err(|cause| unreadable(path, cause))
}

/// `text`, unless it has more bytes than `limit`.
pub(super) fn within(limit: u64, text: String) -> Result<String, String> {
    if text.len() as u64 > limit { Err(too_large(limit)) } else { Ok(text) }
}

fn too_large(limit: u64) -> String {
    format!("it is beyond the limit of {} MiB; is it the right file?", limit >> 20)
}

pub(super) fn unreadable(path: &Path, cause: impl Display) -> Error {
    Error::input(format!("cannot read {}: {cause}", path.display()))
}

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let explain = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotFound => "there is no such file; check the path".to_owned(),
        _ => format!("{cause}; check the path and its permissions"),
    };
    // Opening a named pipe waits for a writer, so its kind is asked first.
    let metadata = fs::metadata(path).map_err(explain)?;
    if metadata.is_dir() {
        return Err("it is a folder; name a file in it".to_owned());
    }
    if !metadata.is_file() {
        return Err("it is a pipe or a device; save the text as a file, and name that".to_owned());
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(too_large(MAX_FILE_BYTES));
    }
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(explain)?;
    let length = file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(explain)?;
    if length as u64 > MAX_FILE_BYTES { Err(too_large(MAX_FILE_BYTES)) } else { Ok(bytes) }
}

pub(super) fn decode(bytes: &[u8]) -> Result<String, String> {
    const OLD_OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";
    if is_archive(bytes) || bytes.starts_with(OLD_OFFICE) {
        return Err("it is a workbook or an archive; save it as CSV or plain text".to_owned());
    }
    // A byte-order mark outranks the guess.
    let (text, _, is_damaged) = guess_encoding(bytes).decode(bytes);
    if is_damaged || text.contains('\0') {
        let cause = "it is not text, is damaged, or is UTF-16 with no byte-order mark";
        return Err(format!("{cause}; save it again as UTF-8"));
    }
    // Marks pile up when files are converted or joined, and DOS ends a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1A}').replace('\u{FEFF}', "");
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// A board has too few letters for a general detector, which takes `от;до` for Hebrew.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // A Cyrillic word is all high bytes, while an accented letter stands among ASCII ones.
    let is_high = |byte: u8| byte >= 0xC0;
    let pairs = || bytes.array_windows().copied();
    let cyrillic = pairs().filter(|&[a, b]| is_high(a) && is_high(b)).count();
    let is_mixed = |a: u8, b: u8| is_high(a) && b.is_ascii_alphabetic();
    let accented = pairs().filter(|&[a, b]| is_mixed(a, b) || is_mixed(b, a)).count();
    if accented > cyrillic { WINDOWS_1252 } else { WINDOWS_1251 }
}
