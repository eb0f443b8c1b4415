//! How the named strategies rate a move of the first of `sides`.

use super::rules::{Rules, SIX};
use super::side::Side;
use super::track::{ARMS, YARD};

pub(super) const LEADER: &str = "leader";
pub(super) const AGGRESSIVE: &str = "aggressive";
pub(super) const DEFENSIVE: &str = "defensive";

/// The progress that enemies lose to a pawn which lands on `landing`.
#[inline(always)]
pub(super) fn progress_taken<const LAYERS: usize>(
    rules: Rules,
    sides: &[Side<LAYERS>; ARMS],
    landing: u64,
) -> u32 {
    if !rules.capture {
        return 0;
    }
    let enemies = sides[1..].iter().zip(rules.captured_places(landing));
    enemies.map(|(enemy, &place)| enemy.count(place) * place.trailing_zeros()).sum()
}

/// How many of its pawns some enemy could capture with one roll. Each side has `pawns`.
#[inline(always)]
pub(super) fn exposed_pawns<const LAYERS: usize>(
    rules: Rules,
    sides: &[Side<LAYERS>; ARMS],
    pawns: u32,
) -> u32 {
    let targets = sides[0].places() & rules.house.track.shared & !rules.house.safe;
    if !rules.capture || targets == 0 {
        return 0;
    }
    let mut in_reach = 0;
    for arm in (1..ARMS).filter(|&arm| !sides[arm].is_vacant()) {
        let from_enemy = std::array::from_fn(|next| sides[(arm + next) % ARMS]);
        let mut landings = 0;
        for die in 1..=SIX {
            let movers = rules.movers(&from_enemy, pawns, die).unwrap_or(0);
            let entry = if movers & YARD == 0 { 0 } else { rules.landing(YARD, die) };
            landings |= (movers & !YARD) << die | entry;
        }
        in_reach |= rules.house.track.seen_from(landings, ARMS - arm);
    }
    sides[0].count(targets & in_reach)
}
