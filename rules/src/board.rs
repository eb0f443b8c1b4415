//! Boards that users keep in files. A board file sets some of a title's options.
//!
//! This crate opens no files, so it asks a [`BoardReader`] for their contents.

use std::path::PathBuf;

use crate::options::{Declaration, Options};
use crate::{Error, bail};

/// Judges the options of a variant that has a board file, knowing by name which of them were given.
pub(crate) type BoardCheck = fn(&Options, &dyn Fn(&str) -> bool) -> Result<(), Error>;

/// Opens board files.
pub trait BoardReader {
    /// Reads the file at `path`, which may set the `declared` options. A board's own parts come first.
    fn read(&self, path: &str, declared: &[&Declaration]) -> Result<Contents, Error>;
}

/// A reader that refuses every file, for variants that must be spelled out inline.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl BoardReader for NoFiles {
    fn read(&self, _path: &str, _declared: &[&Declaration]) -> Result<Contents, Error> {
        bail!("a board file cannot be used here; spell the board inline")
    }
}

/// What a board file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// Where the file is.
    pub path: PathBuf,
    /// The options that it sets.
    pub options: Vec<BoardOption>,
    /// What in it is doubtful or unused, each with the file's name and the line.
    pub warnings: Vec<String>,
}

/// What a variant has read from a board file, for the user to hold against what they meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Where the file is.
    pub path: PathBuf,
    /// Its name as it was written, and the board that it gave: `a.csv: 30 squares, 4 ladders`.
    pub summary: String,
    /// As in [`Contents`].
    pub warnings: Vec<String>,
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
