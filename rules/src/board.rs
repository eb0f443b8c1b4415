//! Boards that users keep in files. A board file sets some of a title's options.
//!
//! This crate opens no files, so it asks a [`BoardReader`] for their contents.

use crate::Error;
use crate::options::Declaration;

/// Opens board files.
pub trait BoardReader {
    /// Reads the file at `path`, which may set the options in `parts`.
    fn read(&self, path: &str, parts: &[&Declaration]) -> Result<Vec<BoardOption>, Error>;
}

/// A reader that refuses every file, for variants that must be spelled out inline.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl BoardReader for NoFiles {
    fn read(&self, _path: &str, _parts: &[&Declaration]) -> Result<Vec<BoardOption>, Error> {
        Err(Error::new("a board file cannot be used here; spell the board inline"))
    }
}

/// One option as a board file sets it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardOption {
    /// The option's name, as written.
    pub key: String,
    /// The line on which it is named, from 1.
    pub line: usize,
    /// The items of a list. A single value is one row of one cell.
    pub rows: Vec<Row>,
}

/// One item of a list in a board file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its numbers or names, as written.
    pub cells: Vec<String>,
}
