//! The Python sources that the program carries, so that a worker needs nothing installed.

macro_rules! source {
    ($path:expr) => {
        include_str!(concat!("ludometer/", $path, ".py"))
    };
}

macro_rules! modules {
    ($($name:ident),*) => {
        &[
            ("ludometer.rules", source!("rules")),
            $((
                concat!("ludometer._runtime.", stringify!($name)),
                source!(concat!("_runtime/", stringify!($name))),
            )),*
        ]
    };
}

macro_rules! packages {
    ($($package:ident: [$($name:ident),*]),*) => {
        &[$($((
            concat!("ludometer._runtime.", stringify!($package), ".", stringify!($name)),
            source!(concat!("_runtime/", stringify!($package), "/", stringify!($name))),
        )),*),*]
    };
}

/// The argument of `python -c`, which runs the first line of its input as a quoted text.
///
/// It is one line, since a batch file that stands in for Python can pass on no more.
pub const COMMAND: &str = "import sys;exec(eval(getattr(sys.stdin,'buffer',sys.stdin).readline()))";

/// What a worker runs first. It reads the [`MODULES`] from its input.
pub const BOOT: &str = source!("_runtime/boot");

/// The modules that describe a rule file for the compiler. A worker gets them only if it must.
pub const EXPORTER: &[(&str, &str)] = packages![
    export: [
        builder, calls, catalogue, classes, constants, definitions, expressions, generated, members,
        patterns, program, scopes, set_tables, sources, stand_ins, statements, tables, templates,
        traits, unsupported
    ],
    prelude: [
        functions, iteration, mappings, marks, mathematics, native, objects, operators, play,
        sequences, sets, texts, tools, words
    ]
];

/// Each module's name and source. `debugging` is left out, since it never runs in a worker.
pub const MODULES: &[(&str, &str)] = modules![
    anatomy, audit, bots, calls, chance, channel, copying, display, endings, evaluation, faults,
    forms, frames, generators, guesses, limits, live, lookahead, match, notation, options, origin,
    positions, printing, proof, reads, replay, scripts, secrecy, sides, snapshots, start, state,
    strategies, streams, suspects, title, tracking, transcript, trial, views, watchdog, worker
];
