//! Titles for the manual.

use itertools::Itertools;
use ludometer_analysis::document::{Document, Section, Text};
use ludometer_rules::{Amendments, Spec};
use ludometer_sim::split_script_path;

use super::page;

const ASSUMED: &str =
    "Where the printed rules are silent, this project has made a choice, marked as assumed.";

/// What the manual says of the options that every title has.
const EVERY_TITLE: &str = "\
Every title has these options, rule files and titles of your own too. A title's own option of the same name takes priority.
`pie` needs two seats. After `keep`, seat 2's turn goes on. `swap` is a whole turn, after which seat 1 plays on with the other side. If the game ends first, there is no choice.
Results, tallies, dice and the colours of a drawn board refer to seats, not sides. A position as text shows the sides, and says if they are swapped.
`keep` and `swap` are moves, so `--after` takes them: `--after \"b2 swap\"`. After `--position`, the side to move is seat 1, and seat 2 then has the choice.
Until then, bots that evaluate take seat 2 to have the better side. Seat 2 may not swap blindly, so is never `random`, a strategy, a bot with `opening`, or `greedy` or `search` that sees no lead.
`draw_after` counts a swap and the turns of `--after`. A win on the last turn stands. Games that `--max-turns` stops earlier are unfinished, and `perft` ignores the limit.
Results list these options only for a title that is played with them.
";

/// The manual's page on these titles.
pub(crate) fn markdown(specs: &[&Spec]) -> String {
    let section = |place| page::section(&abridged(specs[place], &specs[..place]), Text::ticked);
    let mut sections = (0..specs.len()).map(section).collect_vec();
    if matches!(specs, [spec] if split_script_path(&spec.name).is_some()) {
        return Document::from(sections).markdown();
    }
    let common = sections.push_mut(Section::new("Every title"));
    common.list(EVERY_TITLE.lines().map(Text::ticked));
    common.table(page::options(Amendments::options().iter(), Text::ticked));
    let contents = specs.iter().map(|spec| format!("[{0}](#{0})", spec.name)).join(" · ");
    format!(
        "# Titles\n\n<!-- Made from the code by `ludometer titles --markdown > docs/titles.md`. -->\n\n\
         {contents} · [every title](#every-title)\n\n\
         Defaults follow each game's printed rules. {ASSUMED}\n\n{}",
        Document::from(sections).markdown()
    )
}

/// `spec` without what it repeats of an `earlier` title that has most of its rules.
fn abridged(spec: &Spec, earlier: &[&Spec]) -> Spec {
    let shared = |other: &Spec| spec.rules.iter().filter(|it| other.rules.contains(it)).count();
    let mut own = spec.clone();
    if let Some(twin) = earlier.iter().find(|it| 2 * shared(it) > spec.rules.len()) {
        own.rules.retain(|it| !twin.rules.contains(it));
        own.rules.push(format!("All else is as in `{}`.", twin.name));
        own.assumptions.retain(|it| !twin.assumptions.contains(it));
        own.notation.take_if(|it| twin.notation.as_ref() == Some(it));
        own.options.retain(|it| {
            !twin.options.iter().any(|same| same.name == it.name && same.default == it.default)
        });
    }
    own
}
