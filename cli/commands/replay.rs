//! `replay`: what happened in that row?

use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Args;
use ludometer_analysis::text::counted;
use ludometer_rules::text::{quoted, typed, whole_number};
use ludometer_sim::replay::Detail;
use ludometer_sim::store::Manifest;
use ludometer_sim::study::{MAX_GAMES, Matchup, Plan, Question};
use ludometer_sim::{Result, bail, ensure, split_script_path};
use serde_json::json;

use crate::context::Context;
use crate::flags::GameFlags;
use crate::output::{Printer, print};
use crate::{screen, view};

#[derive(Args, Debug)]
pub(super) struct Replay {
    /// A variant, or a result folder
    #[arg(value_name = "VARIANT|DIR")]
    subject: String,
    /// The game's number, from 0, or a range with both ends, as 0..99
    #[arg(long, value_name = "I", value_parser = game_range, default_value = "0")]
    game: Range<u64>,
    /// The matchup's number in the folder, from 0; needed if it has several
    #[arg(long, value_name = "M", value_parser = crate::flags::count)]
    matchup: Option<usize>,
    /// Draw the position after each turn
    #[arg(long)]
    board: bool,
    /// Write a row for each step to this Parquet file, with its evaluation and tallies
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    steps: Option<PathBuf>,
    /// Write the game to this file, as a page that steps through it
    #[arg(long, value_name = "FILE", conflicts_with = "steps")]
    html: Option<PathBuf>,
    /// Run the Python files that the folder holds, with your rights
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    flags: GameFlags,
}

impl Replay {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let matchup = self.find_matchup(context)?;
        let runner = &context.runner;
        runner.prepare(std::slice::from_ref(&matchup))?;
        if let Some(file) = &self.steps {
            return write_steps(context, &matchup, self.game, file);
        }
        let games = view::Games {
            matchup: &matchup,
            setup: &runner.setup(&matchup)?,
            detail: if self.board { Detail::Pictures } else { Detail::Steps },
            runner,
        };
        screen::begin("playing");
        if let Some(file) = &self.html {
            view::write_page(&games, self.game.clone(), file)?;
            if !context.output.json {
                return print(&view::wrapped(&format!("Wrote {}", file.display()), "  "));
            }
        }
        let mut out = Printer::default();
        let printed = match context.output.json {
            true => view::write_json_transcript(&games, self.game, &mut out),
            false => view::write_transcript(&games, self.game, &mut out),
        };
        // What was played before a failure is what the user needs to see.
        out.finish().and(printed)
    }

    fn find_matchup(&self, context: &Context) -> Result<Matchup> {
        let registry = context.registry();
        let path = Path::new(&self.subject);
        let names_title = split_script_path(&self.subject).is_some()
            || self
                .subject
                .split([':', ','])
                .next()
                .is_some_and(|name| registry.title(name).is_ok());
        let looks_like_path = path.is_dir() || self.subject.contains(['/', '\\']);
        if self.matchup.is_some()
            || path.join(Manifest::FILE).exists()
            || (looks_like_path && !names_title)
        {
            return self.stored_matchup(context, path);
        }
        let plan = Plan::of_variants(std::slice::from_ref(&self.subject));
        Ok(plan
            .into_study(registry, Question::Run, &self.flags.settings())?
            .matchups
            .swap_remove(0))
    }

    fn stored_matchup(&self, context: &Context, path: &Path) -> Result<Matchup> {
        let (manifest, folder) = (Manifest::read(path)?, path.display());
        ensure!(
            self.flags == GameFlags::default(),
            "{folder} fixes its games' bots, seed, cap and start; leave those flags out, \
             or name a variant in place of the folder"
        );
        let matchups = &manifest.study.matchups;
        let number = self.matchup.or((matchups.len() == 1).then_some(0));
        let Some((number, matchup)) = number.and_then(|it| Some((it, matchups.get(it)?))) else {
            let last = matchups.len() - 1;
            bail!("{folder} has matchups 0 to {last}; name one with --matchup");
        };
        if self.game.end > matchup.games {
            let last = matchup.games.saturating_sub(1);
            bail!("that matchup has games 0 to {last}; give --game one of them");
        }
        if self.trust {
            manifest.scripts.trust(context.registry(), std::slice::from_ref(matchup))?;
        }
        context.runner.check_replayable(path, &manifest, number, self.game.start)?;
        // Its spelling is printed, and must then name this very game.
        let variant = context.runner.setup(matchup)?.variant().to_string();
        Ok(Matchup { variant, ..matchup.clone() })
    }
}

fn write_steps(context: &Context, matchup: &Matchup, games: Range<u64>, file: &Path) -> Result<()> {
    let steps =
        context.interrupt.defer(|| context.runner.write_steps(matchup, games.clone(), file))?;
    let (file, games) = (file.display().to_string(), games.end - games.start);
    let text = format!("Wrote {} of {} to {file}.", counted(steps, "step"), counted(games, "game"));
    context.output.result(&json!({ "file": file, "games": games, "steps": steps }), || {
        view::wrapped(&text, "")
    })
}

fn game_range(text: &str) -> Result<Range<u64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match whole_number(first).zip(whole_number(last)) {
        Some((first, last)) if first <= last && last < MAX_GAMES => Ok(first..last + 1),
        _ => bail!(
            "{} names no games; give a number below {}, or a rising range as 0..99",
            quoted(text),
            typed(MAX_GAMES)
        ),
    }
}
