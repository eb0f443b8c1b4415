//! One key of a grid, `KEY=VALUES`: what it varies, and over which values.

mod pattern;

use itertools::Itertools;
use ludometer_rules::options::Kind;
use ludometer_rules::text::{grouped, quoted, same_name};
use ludometer_rules::{Seat, Spec};

use self::pattern::Pattern;
use super::Axis;
use super::limits::MAX_MATCHUPS;
use super::seating::BotKey;
use crate::{Result, bail, split_script_path};

/// The most bytes that the values of one key may come to when they are written out.
const MAX_VALUES_BYTES: usize = 64 << 20;

/// What a key of a grid changes.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Target {
    Preset,
    Option(String),
    Bot(BotKey),
}

/// One key of a grid.
#[derive(Debug)]
pub(super) struct Variation {
    pub(super) target: Target,
    /// The key in its canonical spelling.
    pub(super) key: String,
    /// Every value, in the order of the cells of its axes.
    pub(super) values: Vec<String>,
    pub(super) axes: Vec<Axis>,
}

impl Variation {
    pub(super) fn parse(text: &str, spec: &Spec) -> Result<Self> {
        let Some((key, values)) = text.split_once('=') else {
            bail!("{} has no values to vary; write KEY=VALUES, as max_take=1..5,10", quoted(text));
        };
        let (target, key, kind) = match (spec.find_option(key.trim()), BotKey::parse(key, spec)) {
            (Ok(option), _) => {
                (Target::Option(option.name.clone()), option.name.clone(), Some(&option.kind))
            }
            _ if same_name(key, "preset") => (Target::Preset, "preset".to_owned(), None),
            (_, Some(bot_key)) => {
                bot_key.map(|key| (Target::Bot(key.clone()), key.to_string(), None))?
            }
            (Err(unknown), None) => {
                let others = format!("preset, bot, bot1 to bot{} and bot.noise", Seat::LIMIT);
                bail!("{unknown}. A grid may also vary {others}");
            }
        };
        let patterns = match (&target, kind) {
            (_, Some(Kind::Board { own, .. })) => {
                boards(values, own).map(Pattern::literal).collect()
            }
            (Target::Bot(key), _) if key.names_bots() => parse_all(bots(values))?,
            _ if values.contains('=') => {
                bail!("{} has two keys; vary each by itself", quoted(text));
            }
            (_, Some(&Kind::Integers { step, .. })) => parse_numbers(values, Some(step))?,
            (_, Some(Kind::Listed(numbers))) => {
                let parse = |text: &str| Pattern::of_listed(text, numbers);
                items(values).map(parse).flatten_ok().try_collect()?
            }
            (Target::Bot(_), _) => parse_numbers(values, None)?,
            _ => parse_all(values.split(',').map(str::to_owned))?,
        };
        check_size(&key, &patterns)?;
        let values: Vec<String> = patterns.iter().flat_map(Pattern::values).unique().collect();
        let axis = |label, values| Axis { key: key.clone(), label, values };
        let axes = match (&patterns[..], kind) {
            ([only], Some(kind @ (Kind::Counts { .. } | Kind::Pairs { .. })))
                if only.has_parts() =>
            {
                let ranges = only.ranges();
                ranges
                    .map(|(before, values)| axis(part_label(&key, kind, &before), values))
                    .collect()
            }
            _ => vec![axis(key.clone(), values.clone())],
        };
        if let Target::Bot(key) = &target {
            values.iter().try_for_each(|value| key.check(value, spec))?;
        }
        Ok(Self { target, key, values, axes })
    }
}

fn items(values: &str) -> impl Iterator<Item = &str> {
    values.split(',').filter(|text| !text.trim().is_empty())
}

/// Reads values that may be negative. See [`Pattern::of_signed`].
fn parse_numbers(values: &str, whole_step: Option<i64>) -> Result<Vec<Pattern>> {
    let parse = |text| Pattern::of_signed(text, whole_step).unwrap_or_else(|| Pattern::parse(text));
    items(values).map(parse).collect()
}

fn parse_all(texts: impl Iterator<Item = String>) -> Result<Vec<Pattern>> {
    let parse = |text: String| match split_script_path(&text) {
        // The dots of `../bot.py` are no range.
        Some((path, settings)) => Ok(Pattern::parse(settings)?.after(path)),
        None => Pattern::parse(&text),
    };
    texts.filter(|text| !text.trim().is_empty()).map(parse).collect()
}

/// Splits bots at their commas, but for those before a bot's own settings: `mcts:100,noise=0.1`.
fn bots(values: &str) -> impl Iterator<Item = String> {
    values.split(',').map(str::to_owned).coalesce(|bot, next| {
        let is_setting = next.split_once('=').is_some_and(|(key, _)| !key.contains(':'));
        if is_setting { Ok(bot + "," + &next) } else { Err((bot, next)) }
    })
}

/// Splits boards at the commas that follow an extension or the title's `own` board.
fn boards<'t>(values: &'t str, own: &'t str) -> impl Iterator<Item = String> + 't {
    let has_extension = |piece: &str| {
        let extension = piece.trim_end().rsplit_once('.').map(|(_, extension)| extension);
        extension.is_some_and(|extension| extension.chars().all(char::is_alphanumeric))
    };
    let mut pieces = values.split(',');
    let boards = std::iter::from_fn(move || {
        let goes_on = |piece: &&str| !has_extension(piece) && !same_name(piece, own);
        let board = pieces.by_ref().take_while_inclusive(goes_on).join(",");
        Some(board).filter(|board| !board.trim().is_empty())
    });
    boards.map(|board| board.trim().to_owned())
}

fn check_size(key: &str, patterns: &[Pattern]) -> Result<()> {
    let total = |of: fn(&Pattern) -> usize| patterns.iter().map(of).fold(0, usize::saturating_add);
    let fault = match total(Pattern::count) {
        0 => "has no values; list some after `=`".to_owned(),
        count if count > MAX_MATCHUPS => format!(
            "has more values than the limit of {} matchups; narrow its ranges, or \
             give them steps, as 0..1000:50",
            grouped(MAX_MATCHUPS)
        ),
        _ if total(Pattern::bytes) > MAX_VALUES_BYTES => {
            format!("has more than {} MiB of values; give fewer", MAX_VALUES_BYTES >> 20)
        }
        _ => return Ok(()),
    };
    bail!("`{key}` {fault}")
}

/// What to call the range that follows `before` in a list: `piles[2]` or `jumps[2].to`.
fn part_label(key: &str, kind: &Kind, before: &str) -> String {
    let item = before.matches('+').count() + 1;
    let in_item = before.rsplit('+').next().unwrap_or(before);
    match kind {
        Kind::Pairs { columns } => {
            format!("{key}[{item}].{}", columns[usize::from(in_item.contains('-'))])
        }
        _ => format!("{key}[{item}]"),
    }
}
