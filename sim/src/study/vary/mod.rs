//! One key of a grid, `KEY=VALUES`: what it varies, and over which values.

mod pattern;
mod shorthand;

use itertools::Itertools;
use ludometer_rules::options::Kind;
use ludometer_rules::text::{grouped, quoted, real_number, same_name};
use ludometer_rules::{Seat, Spec};

use self::pattern::Pattern;
pub(super) use self::shorthand::spell_out;
use super::Axis;
use super::limits::MAX_MATCHUPS;
use super::seating::BotKey;
use crate::{Result, bail, split_script_path};

/// The most bytes that the values of one key may come to when they are written out.
const MAX_VALUES_BYTES: usize = 64 << 20;

/// What a key of a grid changes.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Varied {
    Preset,
    Option(String),
    Bot(BotKey),
}

/// One key of a grid.
#[derive(Debug)]
pub(super) struct Variation {
    pub(super) varied: Varied,
    /// The key in its canonical spelling.
    pub(super) key: String,
    /// Every value, in the order of the cells of its axes.
    pub(super) values: Vec<String>,
    pub(super) axes: Vec<Axis>,
    /// If its axes are parts of a list: the item that each is, and its place within that.
    pub(super) parts: Vec<[usize; 2]>,
}

impl Variation {
    pub(super) fn parse(text: &str, spec: &Spec) -> Result<Self> {
        let (key, values) = text.split_once('=').unwrap_or((text, ""));
        let (varied, key, kind) = match (spec.find_option(key.trim()), BotKey::parse(key, spec)) {
            (Ok(option), _) => {
                (Varied::Option(option.name.clone()), option.name.clone(), Some(&option.kind))
            }
            _ if same_name(key, "preset") => (Varied::Preset, "preset".to_owned(), None),
            (_, Some(bot_key)) => {
                bot_key.map(|key| (Varied::Bot(key.clone()), key.to_string(), None))?
            }
            (Err(unknown), None) => {
                let others = format!("preset, bot, bot1 to bot{} and bot.noise", Seat::LIMIT);
                bail!("{unknown}. A grid may also vary {others}");
            }
        };
        let patterns = match (&varied, kind) {
            (_, Some(Kind::Board { own, .. })) => {
                boards(values, own).map(Pattern::literal).collect()
            }
            (Varied::Bot(key), _) if key.names_bots() => parse_all(bots(values))?,
            _ if values.contains('=') => {
                bail!("{} has two keys; vary each by itself", quoted(text));
            }
            (_, Some(&Kind::Integers { step, .. })) => parse_numbers(values, Some(step))?,
            (_, Some(Kind::Listed(numbers))) => {
                let parse = |text: &str| Pattern::of_listed(text, numbers);
                items(values).map(parse).flatten_ok().try_collect()?
            }
            (Varied::Bot(_), _) => parse_numbers(values, None)?,
            _ => parse_all(values.split(',').map(str::to_owned))?,
        };
        check_size(&key, &patterns)?;
        let values: Vec<String> = patterns.iter().flat_map(Pattern::values).unique().collect();
        let axis = |label, values| Axis { key: key.clone(), label, values, current: None };
        let (axes, parts) = match (&patterns[..], kind) {
            ([only], Some(kind @ (Kind::Counts { .. } | Kind::Pairs { .. })))
                if only.has_parts() =>
            {
                let ranges = only.ranges().map(|(before, values)| (part_after(&before), values));
                ranges
                    .map(|(part, values)| (axis(part_label(&key, kind, part), values), part))
                    .unzip()
            }
            _ => (vec![axis(key.clone(), values.clone())], Vec::new()),
        };
        if let Varied::Bot(key) = &varied {
            values.iter().try_for_each(|value| key.check(value, spec))?;
        }
        Ok(Self { varied, key, values, axes, parts })
    }

    /// Tells its axes the value that it has in the rules as they stand, in the title of `spec`.
    pub(super) fn set_current(&mut self, whole: &str, spec: &Spec) {
        let option = spec.find_option(&self.key).ok().filter(|_| self.parts.is_empty());
        for (place, axis) in self.axes.iter_mut().enumerate() {
            let part =
                |&[item, column]: &[usize; 2]| whole.split('+').nth(item)?.split('-').nth(column);
            let Some(current) = self.parts.get(place).map_or(Some(whole), part) else { continue };
            let is_it = |value: &&String| match option {
                Some(option) => option.parse(value).is_ok_and(|it| it.to_string() == current),
                None => real_number(value).is_some_and(|it| Some(it) == real_number(current)),
            };
            axis.current = Some(axis.values.iter().find(is_it).map_or(current, |it| it).to_owned());
        }
    }

    /// Its value at the first of these `places`, of which each of its axes takes one.
    pub(super) fn value(&self, places: &mut impl Iterator<Item = usize>) -> &str {
        let places = self.axes.iter().zip(places);
        &self.values[places.fold(0, |index, (axis, place)| index * axis.values.len() + place)]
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
        0 => format!("has no values; list some, as {key}=1..5,10"),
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

/// The item of a list that follows the text `before`, and the place within that item.
fn part_after(before: &str) -> [usize; 2] {
    let in_item = before.rsplit('+').next().unwrap_or(before);
    [before.matches('+').count(), in_item.contains('-').into()]
}

/// What to call such a part: `piles[2]` or `jumps[2].to`.
fn part_label(key: &str, kind: &Kind, [item, column]: [usize; 2]) -> String {
    match kind {
        Kind::Pairs { columns } => format!("{key}[{}].{}", item + 1, columns[column]),
        _ => format!("{key}[{}]", item + 1),
    }
}
