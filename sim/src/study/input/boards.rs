//! Board files: where they are, and what a TOML one says.

use std::path::{Path, PathBuf};

use ludometer_rules::board::{BoardOption, BoardReader, Row};
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{quoted, same_name, unknown};

use super::tree::{self, Field, Node, Shape};
use super::{LineError, read_text, sheet};
use crate::{Error, Result};

/// Reads the files that variants and bots name: boards, rule files and users' bots.
#[derive(Clone, Debug, Default)]
pub struct Files {
    folder: PathBuf,
}

impl Files {
    /// For paths on the command line, which start from the working folder.
    pub fn here() -> Self {
        Self::default()
    }

    /// For paths that start from `folder`, as those inside a file start from that file's.
    pub fn relative_to(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    fn entries(&self, written: &str, parts: &[&Declaration]) -> Result<Vec<BoardOption>> {
        if written.is_empty() {
            return Err(Error::input("`board` has no value; name a file"));
        }
        let path = self.find(written);
        let text = read_text(&path)?;
        let extension = path.extension().unwrap_or_default();
        let is_sheet = ["csv", "tsv", "txt"].iter().any(|e| extension.eq_ignore_ascii_case(e));
        let entries = match tree::parse(&text) {
            // Editors add `.txt` unasked, and no table of a board is valid TOML.
            Ok(fields) => fields.iter().map(|field| entry(field, parts)).collect(),
            Err(fault) if !is_sheet => Err(fault),
            Err(_) => sheet::entries(&text, parts),
        };
        let entries: Vec<BoardOption> = entries.map_err(|fault| fault.in_file(written))?;
        if entries.is_empty() {
            let keys: Vec<&str> = parts.iter().map(|part| part.name).collect();
            let keys = keys.join(", ");
            return Err(Error::input(format!("{written} is empty; a board sets some of: {keys}")));
        }
        Ok(entries)
    }

    /// A study that was written on Windows finds its files on other systems too.
    pub(super) fn find(&self, written: &str) -> PathBuf {
        let (literal, portable) = (written, written.replace('\\', "/"));
        let (literal, portable) = (self.folder.join(literal), self.folder.join(portable));
        if !literal.exists() && portable.exists() { portable } else { literal }
    }
}

impl BoardReader for Files {
    fn read(
        &self,
        path: &str,
        parts: &[&Declaration],
    ) -> Result<Vec<BoardOption>, ludometer_rules::Error> {
        self.entries(path, parts).map_err(|error| ludometer_rules::Error::new(error.to_string()))
    }
}

fn entry(field: &Field, parts: &[&Declaration]) -> Result<BoardOption, LineError> {
    let Some(part) = parts.iter().find(|part| same_name(part.name, &field.key)) else {
        let known = parts.iter().map(|part| part.name);
        return Err(LineError::at(field.line, unknown("key", &field.key, known)));
    };
    let line = field.line;
    let rows = match (&field.node.shape, &part.kind) {
        // The whole list, as it is written on the command line.
        (Shape::Text(inline), kind) if kind.is_list() => {
            let items = inline.split('+').filter(|_| !same_name(inline, "none"));
            items.map(|item| Row { line, cells: inline_cells(item) }).collect()
        }
        _ => {
            let row = |item: &Node| Ok(Row { line: item.line, cells: cells(item, part)? });
            field.node.items().iter().map(row).collect::<Result<_, _>>()?
        }
    };
    Ok(BoardOption { key: field.key.clone(), line, rows })
}

fn inline_cells(item: &str) -> Vec<String> {
    item.split('-').map(str::to_owned).collect()
}

/// One item of `part`: `[3, 22]`, `"3-22"` or `{ from = 3, to = 22 }`.
fn cells(item: &Node, part: &Declaration) -> Result<Vec<String>, LineError> {
    let text = |node: &Node| node.text(part.name).map(str::to_owned);
    match (&item.shape, &part.kind) {
        (Shape::Text(inline), Kind::Pairs { .. } | Kind::Paths) => Ok(inline_cells(inline)),
        (Shape::Table(fields), Kind::Pairs { columns }) => {
            let is_column = |field: &&Field| columns.iter().any(|name| same_name(name, &field.key));
            if let Some(stray) = fields.iter().find(|field| !is_column(field)) {
                return Err(LineError::at(stray.line, unknown("key", &stray.key, *columns)));
            }
            let cell = |name: &&str| {
                let mut named = fields.iter().filter(|field| same_name(name, &field.key));
                match (named.next(), named.next()) {
                    (Some(field), None) => text(&field.node),
                    _ => {
                        Err(LineError::at(item.line, format!("give {} exactly once", quoted(name))))
                    }
                }
            };
            columns.iter().map(cell).collect()
        }
        _ => item.items().iter().map(text).collect(),
    }
}
