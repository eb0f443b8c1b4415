//! The command line: a file for each command, which parses, calls and prints.

mod check;
mod compare;
mod completions;
mod ladder;
mod merge;
mod moves;
mod new;
mod perft;
mod play;
mod replay;
mod report;
mod run;
mod solve;
mod sweep;
mod titles;
mod tune;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use ludometer_analysis::text::command_line;
use ludometer_rules::Cpu;
use ludometer_sim::runner::Runner;
use ludometer_sim::{Registry, Result};

use crate::context::Context;
use crate::interrupt::Interrupt;
use crate::output::{Output, complain};
use crate::progress::Terminal;
use crate::status::Status;
use crate::{flags, screen, threads};

/// Plays millions of seeded bot-against-bot games, and reports how fair and how long they are.
#[derive(Parser, Debug)]
#[command(name = "ludometer", version, arg_required_else_help = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// Threads to work on [default: the cores that this process may use]
    #[arg(long, global = true, value_name = "N", value_parser = flags::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand, Debug)]
enum Command {
    /// What can be played? Lists the titles, or gives one's rules, options and presets
    Titles(titles::Titles),
    /// Writes a small game in Python, for you to turn into your own
    New(new::New),
    /// Who wins, and how long does it take? With no variant, plays the standard study
    Run(run::Run),
    /// What does this rule change do? Sets each variant against the first
    Compare(compare::Compare),
    /// How do the figures move with the options or the bots?
    Sweep(sweep::Sweep),
    /// Which options make it fairest, or bring it nearest to a target?
    Tune(tune::Tune),
    /// Is it luck or skill, and does the advantage grow with skill?
    Ladder(ladder::Ladder),
    /// What is each move worth, against the others on offer?
    Moves(moves::Moves),
    /// Builds a folder's summary and report again from its tables
    Report(report::Report),
    /// What happened in that game?
    Replay(replay::Replay),
    /// How many sequences of 1 to DEPTH turns are there?
    Perft(perft::Perft),
    /// What is the exact answer, with perfect play and with random play?
    Solve(solve::Solve),
    /// Did my change alter any game, or move the balance?
    Check(check::Check),
    /// Plays a plan that --save-plan wrote, or a shard of it
    Play(play::Play),
    /// Joins shards into one result folder
    Merge(merge::Merge),
    /// Prints the script that completes commands and flags in a shell
    Completions(completions::Completions),
}

impl Command {
    fn execute(self, context: &Context) -> Result<Status> {
        match self {
            Self::Titles(command) => command.execute(context)?,
            Self::New(command) => command.execute(context)?,
            Self::Run(command) => command.execute(context)?,
            Self::Compare(command) => command.execute(context)?,
            Self::Sweep(command) => command.execute(context)?,
            Self::Tune(command) => command.execute(context)?,
            Self::Ladder(command) => command.execute(context)?,
            Self::Moves(command) => command.execute(context)?,
            Self::Report(command) => command.execute(context)?,
            Self::Replay(command) => command.execute(context)?,
            Self::Perft(command) => command.execute(context)?,
            Self::Solve(command) => command.execute(context)?,
            Self::Check(command) => return command.execute(context),
            Self::Play(command) => command.execute(context)?,
            Self::Merge(command) => command.execute(context)?,
            Self::Completions(command) => command.execute(context, CommandLine::command())?,
        }
        Ok(Status::Done)
    }
}

/// Parses this process's arguments, and runs the command that they name.
pub(crate) fn dispatch(registry: &Registry) -> ExitCode {
    let CommandLine { command, threads, output } =
        CommandLine::try_parse().unwrap_or_else(|error| with_tip_on_options(error).exit());
    let ready = Cpu::chosen().map_err(Into::into).and_then(|_| threads::start(threads, output));
    let interrupt = Interrupt::watch();
    if output.shows_progress() {
        screen::turn_on();
    }
    let terminal = Terminal { output, interrupt: interrupt.clone(), is_searching: false.into() };
    let registry = registry.clone().telling_of_boards(move |board| {
        output.note(format_args!("read {}", board.summary));
        board.warnings.iter().for_each(|warning| output.warn(warning));
    });
    let registry = registry.telling_of_refusals(move |why| {
        output.note(format_args!("not compiled, so slower: {why}"))
    });
    let runner = Runner::new(registry, Arc::new(terminal));
    let context = Context { runner, output, command: words(), interrupt };
    let status = ready.and_then(|()| command.execute(&context));
    screen::turn_off();
    let status = status.unwrap_or_else(|error| {
        complain(format_args!("error: {error}"));
        if let Some(arguments) = error.replay_arguments() {
            let replay = command_line(context.command[..1].iter().chain(arguments));
            complain(format_args!("To replay that game, run:\n  {replay}"));
        }
        Status::from(&error)
    });
    ExitCode::from(status as u8)
}

/// An unknown flag is more often an option of the game than a variant that starts with dashes.
fn with_tip_on_options(mut error: clap::Error) -> clap::Error {
    let is_unknown = error.kind() == ErrorKind::UnknownArgument;
    if is_unknown && error.get(ContextKind::SuggestedArg).is_none() && takes_a_variant() {
        let tip = "an option of the game follows its name, as in ludo:players=3";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Whether the command that this process was given has a variant among its arguments.
fn takes_a_variant() -> bool {
    let program = CommandLine::command();
    let command = std::env::args_os().skip(1).find_map(|word| program.find_subcommand(word));
    let arguments = command.into_iter().flat_map(clap::Command::get_positionals);
    arguments
        .filter_map(clap::Arg::get_value_names)
        .flatten()
        .any(|name| name.starts_with("VARIANT"))
}

/// The command line, with the program's bare name in place of its path.
fn words() -> Vec<String> {
    let mut words = std::env::args_os();
    let program = words.next().unwrap_or_default();
    let name = Path::new(&program).file_stem().unwrap_or("ludometer".as_ref()).to_owned();
    [name].into_iter().chain(words).map(|word| word.to_string_lossy().into_owned()).collect()
}
