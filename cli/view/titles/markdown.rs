//! Titles for the manual.

use itertools::Itertools;
use ludometer_analysis::document::markdown_words;
use ludometer_rules::options::Declaration;
use ludometer_rules::{Amendments, Preset, Spec};
use ludometer_sim::split_script_path;

use super::words::{assumed, own_options, particulars, settings};

const ASSUMED: &str =
    "Where the printed rules are silent, this project has made a choice, marked as assumed.";

/// What the manual says of the options that every title has.
const EVERY_TITLE: &str = "\
- Every title has these options, rule files and titles of your own too. A title's own option of the same name takes priority.
- `pie` needs two seats. After `keep`, seat 2's turn goes on. `swap` is a whole turn, after which seat 1 plays on with the other side. If the game ends first, there is no choice.
- Results, tallies, dice and the colours of a drawn board refer to seats, not sides. A position as text shows the sides, and says if they are swapped.
- `keep` and `swap` are moves, so `--after` takes them: `--after \"b2 swap\"`. After `--position`, the side to move is seat 1, and seat 2 then has the choice.
- Until then, bots that evaluate take seat 2 to have the better side. Seat 2 may not swap blindly, so is never `random`, a strategy, a bot with `opening`, or `greedy` or `search` that sees no lead.
- `draw_after` counts a swap and the turns of `--after`. A win on the last turn stands. Games that `--max-turns` stops earlier are unfinished, and `perft` ignores the limit.
- Results list these options only for a title that is played with them.
";

/// The manual's page on these titles.
pub(crate) fn markdown(specs: &[&Spec]) -> String {
    if let [spec] = specs
        && split_script_path(&spec.name).is_some()
    {
        return markdown_section(spec).trim_start().to_owned();
    }
    let contents = specs.iter().map(|spec| format!("[{0}](#{0})", spec.name)).join(" · ");
    let sections = specs.iter().map(|spec| markdown_section(spec)).join("");
    let amendments = options_table(Amendments::options().iter(), str::to_owned);
    format!(
        "# Titles\n\n<!-- Made from the code by `ludometer titles --markdown > docs/titles.md`. -->\n\n\
         {contents} · [every title](#every-title)\n\n\
         Defaults follow each game's printed rules. {ASSUMED}\n{sections}\n\
         ## Every title\n\n{EVERY_TITLE}\n{amendments}"
    )
}

fn markdown_section(spec: &Spec) -> String {
    // A compiled title's texts are written as Markdown, and a rule file's are not.
    let is_plain = split_script_path(&spec.name).is_some();
    let safe = |words: &str| if is_plain { markdown_words(words) } else { words.to_owned() };
    let bullets =
        |items: Vec<String>| items.iter().map(|item| format!("- {}\n", safe(item))).join("");
    let preset = |p: &Preset| format!("| `{}` | {} | {} |\n", p.name, settings(p, "`"), p.summary);
    let rules = spec.rules.iter().cloned();
    let assumptions =
        spec.assumptions.iter().map(|assumption| format!("**Assumed:** {assumption}"));
    let blocks = [
        format!("## {}\n\n{}.\n", safe(&spec.name), safe(spec.summary.trim_end_matches('.'))),
        spec.caveat.as_ref().map(|caveat| format!("> {caveat}\n")).unwrap_or_default(),
        bullets(rules.chain(assumptions).chain(particulars(spec)).collect()),
        options_table(own_options(spec), safe),
        table("preset | sets | game", spec.presets.iter().map(preset).collect()),
    ];
    blocks.iter().filter(|block| !block.is_empty()).map(|block| format!("\n{block}")).join("")
}

/// `safe` makes Markdown of the options' words.
fn options_table<'o>(
    options: impl Iterator<Item = &'o Declaration>,
    safe: impl Fn(&str) -> String,
) -> String {
    let row = |option: &Declaration| {
        let Declaration { name, default, kind, help, .. } = option;
        let [default, kind, help] =
            [&format!("`{default}`"), &kind.to_string(), help.as_str()].map(&safe);
        format!("| `{name}` | {default}{} | {kind} | {help} |\n", assumed(option))
    };
    table("option | default | values | meaning", options.map(row).collect())
}

fn table(header: &str, rows: Vec<String>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    format!("| {header} |\n|{}\n{}", "---|".repeat(header.split('|').count()), rows.concat())
}
