//! Which bot sits where: filling the seats, varying them, and rotating them.

use std::fmt;

use itertools::Itertools;
use ludometer_rules::text::{quoted, same_name, unknown};
use ludometer_rules::{Seat, Seats, Sides, Spec};

use crate::{Bot, Error, Result, bail};

/// Each setting of a built-in bot, with a bot that has it.
const SETTINGS: [(&str, &str); 5] = [
    ("noise", "random"),
    ("depth", "search:1"),
    ("playouts", "mcts:1"),
    ("nodes", "expert:1"),
    ("opening", "random"),
];

/// Each setting that a bot may have in the title of `spec`, with a bot that has it.
fn settings(spec: &Spec) -> impl Iterator<Item = (&str, &str)> {
    let strategies = spec.strategies.iter();
    let own = strategies.flat_map(|bot| bot.settings.iter().map(|it| (&*it.name, &*bot.name)));
    own.chain(SETTINGS)
}

/// A key of a grid that changes bots: `bot`, `bot2`, `bot.noise` or `bot2.noise`.
///
/// Keys are applied in their order, so a setting follows the choice of bot, and one seat outranks all.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BotKey {
    /// None for the bot itself.
    setting: Option<String>,
    /// The index of a seat, or none for every seat.
    seat: Option<usize>,
}

impl BotKey {
    /// Reads `key`, if it is about bots at all.
    pub(super) fn parse(key: &str, spec: &Spec) -> Option<Result<Self>> {
        let (who, setting) = key.split_once('.').map_or((key, None), |(who, s)| (who, Some(s)));
        let name = who.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
        let is_bot = same_name(name, "bot") || same_name(name, "bots");
        is_bot.then(|| Self::new(who[name.len()..].trim(), setting, spec))
    }

    fn new(seat: &str, setting: Option<&str>, spec: &Spec) -> Result<Self> {
        let seat = match seat.parse::<usize>() {
            _ if seat.is_empty() => None,
            Ok(number @ 1..=Seat::LIMIT) => Some(number - 1),
            _ => {
                let (seat, most) = (quoted(seat), Seat::LIMIT);
                bail!("there is no seat {seat}; vary bot1 to bot{most}");
            }
        };
        let names = settings(spec).map(|(name, _)| name).unique().collect_vec();
        let setting = setting.map(|setting| {
            let name = names.iter().copied().find(|name| same_name(name, setting));
            name.ok_or_else(|| Error::input(unknown("bot setting", setting.trim(), names)))
        });
        Ok(Self { setting: setting.transpose()?.map(str::to_owned), seat })
    }

    /// Whether its values are whole bots.
    pub(super) fn names_bots(&self) -> bool {
        self.setting.is_none()
    }

    /// The value that it has among these seated `bots`, if it has but one.
    pub(super) fn current(&self, bots: &[Bot], spec: &Spec) -> Option<String> {
        let named = self.seat.map_or(Some(bots), |seat| bots.get(seat..=seat))?.iter();
        let value = |bot: &Bot| match &self.setting {
            None => Some(bot.to_string()),
            Some(name) => bot.setting(name, spec),
        };
        named.filter_map(value).all_equal_value().ok()
    }

    /// Refuses a value that no bot could take.
    pub(super) fn check(&self, value: &str, spec: &Spec) -> Result<()> {
        let Some(name) = &self.setting else { return Bot::for_title(value, spec).map(drop) };
        let taken = |bot| Bot::for_title(bot, spec)?.with_setting(name, value, spec).map(drop);
        Self::examples(name, spec).map(taken).find_or_first(Result::is_ok).unwrap_or(Ok(()))
    }

    /// Bots that have the setting called `name`.
    fn examples<'s>(name: &str, spec: &'s Spec) -> impl Iterator<Item = &'s str> {
        settings(spec).filter(move |(own, _)| *own == name).map(|(_, bot)| bot)
    }

    /// Gives a [checked](Self::check) value to the seats that this key names, where they take it.
    pub(super) fn apply(
        &self,
        value: &str,
        bots: &mut [Bot],
        spec: &Spec,
        read: impl Fn(&str) -> Result<Bot>,
    ) -> Result<()> {
        let seats = bots.len();
        let chosen = match self.seat {
            None => bots,
            Some(seat) => bots.get_mut(seat..=seat).ok_or_else(|| {
                Error::input(format!("`{self}` names a seat beyond the game's {seats}"))
            })?,
        };
        let Some(name) = &self.setting else {
            chosen.fill(read(value)?);
            return Ok(());
        };
        let has_it = |bot: &&mut Bot| bot.setting(name, spec).is_some();
        let mut takers = chosen.iter_mut().filter(has_it).peekable();
        if takers.peek().is_none() {
            let example = Self::examples(name, spec).next().unwrap_or_default();
            bail!("`{self}` needs a bot that has `{name}`, such as `{example}`");
        }
        for bot in takers {
            *bot = bot.clone().with_setting(name, value, spec)?;
        }
        Ok(())
    }
}

impl fmt::Display for BotKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bot")?;
        if let Some(seat) = self.seat {
            write!(f, "{}", seat + 1)?;
        }
        self.setting.as_ref().map_or(Ok(()), |name| write!(f, ".{name}"))
    }
}

/// One bot fills all the `seats`. Several keep their order, be they too many or too few.
pub(super) fn fill(bots: &[Bot], seats: usize) -> Vec<Bot> {
    match bots {
        [only] => vec![only.clone(); seats],
        _ => bots.to_vec(),
    }
}

/// Seats `bots` that are given one a team, in the order of the teams' lowest seats.
pub(super) fn spread(bots: Vec<Bot>, sides: Sides) -> Vec<Bot> {
    if bots.len() != sides.count() {
        return bots;
    }
    let seated = |seat| sides.iter().zip(&bots).find(|(side, _)| side.contains(seat));
    Seat::all(sides.seats()).filter_map(seated).map(|(_, bot)| bot.clone()).collect()
}

/// Each distinct rotation, of which the `r`th has moved each side's bots on by `r` sides.
///
/// The bots of a single side move from seat to seat.
pub(super) fn rotations(bots: &[Bot], sides: Sides) -> Result<Vec<Vec<Bot>>> {
    let sides = if sides.is_single() { Sides::of_seats(bots.len()) } else { sides };
    let is_uniform = |side: Seats| side.iter().map(|seat| &bots[seat.index()]).all_equal();
    if !sides.iter().map(Seats::len).all_equal() && !sides.iter().all(is_uniform) {
        bail!("--rotate moves whole teams, and these differ in size; give one bot a team");
    }
    let rotated = |last: &Vec<Bot>| {
        let mut next = last.clone();
        for (from, to) in sides.iter().zip(sides.iter().cycle().skip(1)) {
            let arriving = from.iter().map(|seat| &last[seat.index()]).collect_vec();
            for (seat, &bot) in to.iter().zip(arriving.iter().cycle()) {
                next[seat.index()] = bot.clone();
            }
        }
        (next != bots).then_some(next)
    };
    Ok(std::iter::successors(Some(bots.to_vec()), rotated).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rotated(bots: &str, teams: &[&[usize]]) -> Result<Vec<String>> {
        let seats = teams.concat().len();
        let sides = Sides::of_teams(seats, teams.iter().map(|team| team.to_vec())).unwrap();
        let bots = bots.chars().map(|name| Bot::among(&name.to_string(), &["a", "b", "c"]));
        let seatings = rotations(&spread(bots.collect::<Result<_>>()?, sides), sides)?;
        Ok(seatings.iter().map(|bots| bots.iter().join("")).collect())
    }

    #[test]
    fn whole_teams_move() {
        assert_eq!(rotated("abc", &[&[0], &[1], &[2]]).unwrap(), ["abc", "cab", "bca"]);
        assert_eq!(rotated("ab", &[&[0, 2], &[1, 3]]).unwrap(), ["abab", "baba"]);
        assert_eq!(rotated("abcc", &[&[0, 1], &[2, 3]]).unwrap(), ["abcc", "ccab"]);
        assert_eq!(rotated("ab", &[&[0], &[1, 2]]).unwrap(), ["abb", "baa"]);
        assert_eq!(rotated("ab", &[&[0, 1]]).unwrap(), ["ab", "ba"]);
        assert!(
            rotated("abc", &[&[0], &[1, 2]]).unwrap_err().to_string().contains("one bot a team")
        );
    }
}
