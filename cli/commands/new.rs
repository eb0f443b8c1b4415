//! `new`: writes a small working rule file to start from.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use clap::Args;
use ludometer_analysis::text::{command_line, visible};
use ludometer_rules::text::quoted;
use ludometer_sim::{Error, Result, bail};
use serde_json::json;

use crate::context::Context;

const TEMPLATE: &str = include_str!("../../examples/games/starter.py");

#[derive(Args, Debug)]
pub(super) struct New {
    /// The game's name; the file is NAME.py
    name: String,
}

impl New {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let path = self.path()?;
        let file = path.display().to_string();
        let write = || File::create_new(&path)?.write_all(TEMPLATE.as_bytes());
        write().map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => {
                Error::input(format!("{file} already exists; give another name, or remove it"))
            }
            _ => Error::io("write", &path, &cause),
        })?;
        let command = |words: &[&str]| command_line([&*context.command[0]].iter().chain(words));
        context.output.result(&json!({ "file": file }), || {
            format!(
                "Wrote {}, a small race. Edit it into your game, and try:\n  {}\n  {}\n",
                visible(&file),
                command(&["replay", &file, "--board"]),
                command(&["run", &file]),
            )
        })
    }

    fn path(&self) -> Result<PathBuf> {
        let name = self.name.trim();
        let stem = name.strip_suffix(".py").unwrap_or(name);
        let title = stem.rsplit(['/', '\\']).next().unwrap_or(stem);
        let is_reserved = |c: char| matches!(c, ':' | ',' | '=') || c.is_control();
        if !title.starts_with(char::is_alphanumeric) || title.contains(is_reserved) {
            bail!(
                "{} cannot name a game; begin with a letter, and use no `:`, `,` or `=`",
                quoted(name)
            );
        }
        Ok(format!("{stem}.py").into())
    }
}
