//! Titles, listed and described, for the terminal and for the manual.

use itertools::Itertools;
use ludometer_analysis::markdown_words;
use ludometer_rules::options::Declaration;
use ludometer_rules::{Amendments, Preset, Spec};
use ludometer_sim::split_script_path;

use super::{Table, wrapped};

const ASSUMED: &str =
    "Where the printed rules are silent, this project has made a choice, marked as assumed.";

/// What the manual says of the options that every title has.
const EVERY_TITLE: &str = "\
- Every title has these options, rule files and titles of your own too. A title's own option of the same name outranks them.
- `pie` needs two seats. After `keep`, seat 2's turn goes on. `swap` is a whole turn, after which seat 1 plays on with the other side. If the game ends first, there is no choice.
- Results, tallies, dice and the colours of a drawn board go by seats, not sides. A position as text shows the sides, and says if they are swapped.
- `keep` and `swap` are moves, so `--after` takes them: `--after \"b2 swap\"`. After `--position`, the side to move is seat 1, and seat 2 then has the choice.
- Until then, bots that evaluate take seat 2 to have the better side. A title's own strategies choose at random.
- `draw_after` counts a swap and the turns of `--after`. A win on the last turn stands. Games that `--max-turns` stops earlier are unfinished, and `perft` ignores the limit.
- Results list these options only for a title that is played with them.
";

/// A line for each title.
pub(crate) fn list(specs: &[&Spec]) -> String {
    let mut table = Table::new(&["title", "game", "presets"], &[]);
    for spec in specs {
        let presets = spec.presets.iter().map(|preset| preset.name).join(", ");
        table.row([spec.name.to_owned(), spec.summary.to_owned(), presets]);
    }
    let caveats = specs.iter().filter_map(|spec| spec.caveat);
    let notes = caveats.map(|caveat| wrapped(&format!("Note: {caveat}"), "  ")).join("");
    format!("{table}\n{notes}\n`titles NAME` gives a title's rules, options and assumptions.\n")
}

/// Everything about one title.
pub(crate) fn page(spec: &Spec) -> String {
    let section = |heading: &str, items: Vec<String>| {
        let items = items.iter().map(|item| wrapped(&format!("  - {item}"), "    ")).join("");
        if items.is_empty() { items } else { format!("\n{heading}\n{items}") }
    };
    let option = |option: &Declaration| {
        let Declaration { name, default, kind, help, .. } = option;
        format!("{name}={default}{}: {help} ({kind})", assumed(option))
    };
    let amendments = spec.options.iter().filter(|option| option.is_amendment());
    let preset =
        |preset: &Preset| format!("{}: {} ({})", preset.name, preset.summary, settings(preset, ""));
    let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
    [
        wrapped(&format!("{}: {}", spec.name, spec.summary), "  "),
        spec.caveat
            .map(|caveat| format!("\n{}", wrapped(&format!("Note: {caveat}"), "  ")))
            .unwrap_or_default(),
        section("Rules", owned(&spec.rules)),
        section("Assumed, where the printed rules are silent", owned(&spec.assumptions)),
        section("Options, with their defaults", own_options(spec).map(option).collect()),
        section("Options that every title has", amendments.map(option).collect()),
        section("Presets", spec.presets.iter().map(preset).collect()),
        section("Also", particulars(spec)),
    ]
    .concat()
}

/// The manual's page on these titles.
pub(crate) fn markdown(specs: &[&Spec]) -> String {
    if let [spec] = specs
        && split_script_path(spec.name).is_some()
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
    let is_plain = split_script_path(spec.name).is_some();
    let safe = |words: &str| if is_plain { markdown_words(words) } else { words.to_owned() };
    let bullets =
        |items: Vec<String>| items.iter().map(|item| format!("- {}\n", safe(item))).join("");
    let preset = |p: &Preset| format!("| `{}` | {} | {} |\n", p.name, settings(p, "`"), p.summary);
    let rules = spec.rules.iter().map(|&rule| rule.to_owned());
    let assumptions =
        spec.assumptions.iter().map(|assumption| format!("**Assumed:** {assumption}"));
    let blocks = [
        format!("## {}\n\n{}.\n", safe(spec.name), safe(spec.summary)),
        spec.caveat.map(|caveat| format!("> {caveat}\n")).unwrap_or_default(),
        bullets(rules.chain(assumptions).chain(particulars(spec)).collect()),
        options_table(own_options(spec), safe),
        table("preset | sets | game", spec.presets.iter().map(preset).collect()),
    ];
    blocks.iter().filter(|block| !block.is_empty()).map(|block| format!("\n{block}")).join("")
}

fn own_options(spec: &Spec) -> impl Iterator<Item = &Declaration> {
    spec.options.iter().filter(|option| !option.is_amendment())
}

/// `safe` makes Markdown of the options' words.
fn options_table<'o>(
    options: impl Iterator<Item = &'o Declaration>,
    safe: impl Fn(&str) -> String,
) -> String {
    let row = |option: &Declaration| {
        let Declaration { name, default, kind, help, .. } = option;
        let [default, kind, help] = [&format!("`{default}`"), &kind.to_string(), *help].map(&safe);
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

fn assumed(option: &Declaration) -> &'static str {
    if option.assumed { " (assumed)" } else { "" }
}

/// A preset's settings, each between two of `mark`.
fn settings(preset: &Preset, mark: &str) -> String {
    match preset.settings {
        "" => "the defaults".to_owned(),
        settings => {
            settings.split(',').map(|setting| format!("{mark}{}{mark}", setting.trim())).join(", ")
        }
    }
}

fn particulars(spec: &Spec) -> Vec<String> {
    let notation = spec.notation.map(|notation| format!("Notation: {notation}"));
    let aliases =
        (!spec.aliases.is_empty()).then(|| format!("Other names: {}.", spec.aliases.join(", ")));
    let bot = format!("Default bot: `{}`.", spec.default_bot);
    let strategy = |name| match spec.strategy_summaries.get(name) {
        Some(summary) => format!("`{name}` {summary}"),
        None => format!("`{name}`"),
    };
    let separator = if spec.strategy_summaries.is_empty() { ", " } else { "; " };
    let strategies = spec.strategies.iter().map(strategy).join(separator);
    let strategies =
        (!strategies.is_empty()).then(|| format!("Strategies, for --bot: {strategies}."));
    notation.into_iter().chain(strategies).chain([bot]).chain(aliases).collect()
}
