//! Study files and check files.

use std::collections::BTreeMap;
use std::path::Path;

use ludometer_rules::text::{quoted, same_name, unknown, yes_or_no};

use super::plan::Origin;
use super::{
    Entry, Plan, Tolerances, parse_candidates, parse_games, parse_max_turns, parse_requirements,
    parse_seed, parse_tolerance,
};
use crate::study::input::tree::{self, Field, Node, Shape};
use crate::study::input::{LineError, LineResult, read_study, refuse};
use crate::{Error, Result, bail};

const KEYS: [&str; 20] = [
    "matchup",
    "name",
    "variant",
    "games",
    "precision",
    "seed",
    "confidence",
    "max_turns",
    "bots",
    "rotate",
    "vary",
    "after",
    "position",
    "tolerance",
    "require",
    "across",
    "target",
    "candidates",
    "metric",
    "tallies",
];
/// The keys that no single matchup may set.
const WHOLE_STUDY_KEYS: [&str; 7] =
    ["matchup", "seed", "confidence", "across", "target", "candidates", "tallies"];

impl Plan {
    /// Every title with its default bot, and the grids of Nim and take-away.
    pub fn standard() -> Self {
        let plan = parse(include_str!("standard.toml"), None);
        plan.expect("the standard study is a valid study file")
    }

    /// Reads a study file or a check file.
    pub fn from_file(path: &Path) -> Result<Self> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py")) {
            bail!(
                "{0} is a rule file, and this takes a study file; write one, as balance.toml, with \
                 the line: variant = \"{0}\"",
                path.display()
            );
        }
        parse(&read_study(path)?, Some(path)).map_err(|fault| fault.in_file(path.display()))
    }
}

/// Reads `text`, which came from `file` unless it is built in.
fn parse(text: &str, file: Option<&Path>) -> LineResult<Plan> {
    let fields = tree::parse(text)?;
    let origin = Origin { file: file.map(Path::to_owned), ..Origin::default() };
    let mut top = Entry { origin, ..Entry::default() };
    let mut tables: Vec<&Node> = Vec::new();
    for field in &fields {
        match key_of(field)? {
            "matchup" => tables.extend(field.node.items()),
            key => set(&mut top, key, field)?,
        }
    }
    // To TOML, `[[Matchup]]` and `[[matchup]]` are two lists.
    tables.sort_by_key(|table| table.line);

    let stem = file.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
    let name = top.name.take().unwrap_or_else(|| stem.into_owned());
    let settings = std::mem::take(&mut top.settings);
    let mut entries: Vec<Entry> =
        tables.iter().map(|table| matchup(table, &top)).collect::<Result<_, _>>()?;
    if entries.is_empty() {
        if top.variant.is_empty() {
            refuse!(1, "there is nothing to play; add a [[matchup]] with a variant");
        }
        entries.push(top);
    }
    check_names(&entries)?;
    Ok(Plan { name, settings, entries })
}

fn key_of(field: &Field) -> LineResult<&'static str> {
    // The flag is `--bot`, so that is not a mistake.
    let written = if same_name(&field.key, "bot") { "bots" } else { &field.key };
    let key = KEYS.into_iter().find(|key| same_name(key, written));
    key.ok_or_else(|| LineError::at(field.line, unknown("key", &field.key, KEYS)))
}

fn matchup(table: &Node, top: &Entry) -> LineResult<Entry> {
    let Shape::Table(fields) = &table.shape else {
        refuse!(
            table.line,
            "a matchup is a table; write [[matchup]], and its variant on the next line"
        );
    };
    let mut entry = top.clone();
    let inherited = std::mem::take(&mut entry.origin.lines);
    for field in fields {
        let key = key_of(field)?;
        if WHOLE_STUDY_KEYS.contains(&key) {
            refuse!(
                field.line,
                "`{key}` belongs to the whole study; move it above the first [[matchup]]"
            );
        }
        set(&mut entry, key, field)?;
    }
    if entry.variant.is_empty() {
        refuse!(table.line, "this matchup has no variant; add one, as variant = \"nim\"");
    }
    for (key, line) in inherited {
        entry.origin.lines.entry(key).or_insert(line);
    }
    Ok(entry)
}

fn set(entry: &mut Entry, key: &'static str, field: &Field) -> LineResult {
    let Field { line, node, .. } = field;
    if let Some(earlier) = entry.origin.lines.insert(key, *line) {
        refuse!(*line, "`{key}` is set on line {earlier} too; keep one");
    }
    let texts = || -> LineResult<Vec<String>> {
        node.items().iter().map(|item| item.text(key).map(str::to_owned)).collect()
    };
    match key {
        "bots" => {
            entry.settings.bots = texts()?;
            let lines = node.items().iter().map(|item| item.line);
            entry.origin.bots = texts()?.into_iter().zip(lines).collect();
        }
        "vary" => entry.settings.vary = texts()?,
        "across" => entry.settings.across = texts()?,
        "require" => {
            for item in node.items() {
                let limits = parse_requirements(&[item.text(key)?]);
                entry.requirements.extend(limits.map_err(|error| LineError::at(item.line, error))?);
            }
        }
        "after" => entry.settings.after = Some(texts()?.join(" ")),
        "tolerance" => entry.tolerances.extend(tolerances(node)?),
        _ => set_single(entry, key, node.text(key)?.trim()).map_err(|e| LineError::at(*line, e))?,
    }
    Ok(())
}

fn set_single(entry: &mut Entry, key: &str, text: &str) -> Result<()> {
    let refuse =
        |remedy: &str| Error::input(format!("{key} cannot be {}; give {remedy}", quoted(text)));
    let share = |remedy| text.parse().map_err(|_| refuse(remedy));
    let flag = || yes_or_no(text).ok_or_else(|| refuse("true or false"));
    let settings = &mut entry.settings;
    match key {
        "name" => entry.name = Some(text.to_owned()).filter(|name| !name.is_empty()),
        "variant" => entry.variant = text.to_owned(),
        "metric" => settings.metric = Some(text.parse()?),
        "target" => settings.target = Some(text.parse()?),
        "candidates" => settings.candidates = Some(parse_candidates(text)?),
        "position" => settings.position = Some(text.to_owned()),
        "games" => settings.games = Some(parse_games(text)?),
        "precision" => settings.precision = Some(share("a share, as 0.01")?),
        "confidence" => settings.confidence = Some(share("a level, as 0.95")?),
        "seed" => settings.seed = Some(parse_seed(text)?),
        "max_turns" => settings.max_turns = Some(parse_max_turns(text)?),
        "tallies" => settings.tallies = Some(flag()?),
        _ => settings.rotate = Some(flag()?),
    }
    settings.check()
}

fn tolerances(node: &Node) -> LineResult<Tolerances> {
    let Shape::Table(fields) = &node.shape else {
        return Err(LineError::at(
            node.line,
            "a tolerance names its metrics, as tolerance = { first_move_advantage = 0.01 }",
        ));
    };
    let mut tolerances = Tolerances::new();
    // To TOML, `tally.captures = 1` is a table.
    let fields = fields.iter().flat_map(|field| match &field.node.shape {
        Shape::Table(names) if same_name(&field.key, "tally") => {
            names.iter().map(|name| (format!("tally.{}", name.key), name)).collect()
        }
        _ => vec![(field.key.clone(), field)],
    });
    for (ref key, Field { line, node, .. }) in fields {
        let parsed = parse_tolerance(key, node.text(key)?);
        let (metric, tolerance) = parsed.map_err(|error| LineError::at(*line, error))?;
        if tolerances.insert(metric.clone(), tolerance).is_some() {
            refuse!(*line, "`{metric}` is set twice; keep one");
        }
    }
    Ok(tolerances)
}

/// A baseline finds a matchup by its name, and a reader tells matchups apart by it.
fn check_names(entries: &[Entry]) -> LineResult {
    let mut lines = BTreeMap::new();
    for entry in entries {
        if let (Some(name), Some(&line)) = (&entry.name, entry.origin.lines.get("name"))
            && let Some(earlier) = lines.insert(name, line)
        {
            refuse!(line, "the name {} is taken on line {earlier}; change one", quoted(name));
        }
    }
    Ok(())
}
