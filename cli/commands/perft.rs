//! `perft`: how many sequences of turns are there?

use clap::Args;
use ludometer_analysis::document::{Section, Table};
use ludometer_analysis::text::count;
use ludometer_sim::Result;
use serde_json::json;

use crate::context::Context;
use crate::flags::{self, StartFlags};
use crate::{screen, view};

#[derive(Args, Debug)]
pub(super) struct Perft {
    /// A title without dice, with any preset or options
    variant: String,
    /// The most turns; the count grows exponentially with it
    #[arg(value_parser = flags::count)]
    depth: usize,
    #[command(flatten)]
    start: StartFlags,
}

impl Perft {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let variant = flags::variant(context.registry(), &self.variant)?;
        let name = variant.to_string();
        let setup =
            context.registry().set_up(&variant.without_draw_limits(), &self.start.start())?;
        let nodes = setup.perft(self.depth, |share| {
            screen::show(|_| (share, format!("counting, about {:.1}% done", 100.0 * share)));
        })?;
        screen::clear();
        let moves = setup.openings()?;
        context.output.result(&json!({ "variant": name, "nodes": nodes, "moves": moves }), || {
            let mut section = Section::default();
            let turns = (1..=nodes.len() as u64).map(count);
            let nodes = nodes.iter().copied().map(count);
            section.table(Table::default().figures("Turns", turns).figures("Sequences", nodes));
            let moves = if moves.is_empty() { "none".to_owned() } else { moves.join(" ") };
            section.paragraph(format!("First moves: {moves}"));
            view::rendered(vec![section])
        })
    }
}
