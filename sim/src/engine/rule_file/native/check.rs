//! Holds a matchup's first games against CPython's, before any of them counts.

use ludometer_compiler::Refusal;
use ludometer_rules::{Cpu, Points, Seat};

use super::builder::Builder;
use super::compiler::Verdict;
use super::form::Form;
use super::refusal::attempt;
use super::table::Table;
use crate::engine::interface::Seating;
use crate::engine::rule_file::cost::Speed;
use crate::engine::rule_file::hosted;
use crate::play::guard::guard;
use crate::play::lanes::Terms;
use crate::play::trace::StepHasher;
use crate::replay::{Action, Detail, Snapshot, Watcher};
use crate::{Bot, Row, Tallies};

/// About the time that the games may take either engine, by their counted cost.
const SECONDS: f64 = 0.02;
const MAX_GAMES: u64 = 8;
const TURNS: [u32; 2] = [2, 1000];

/// Refuses `table` if a game differs. Where the bots are slow on CPython, it is fed their choices.
pub(super) fn check<G: Form>(builder: &Builder<G>, table: &Table<G>, seating: &Seating) -> Verdict {
    let Seating { bots, terms, .. } = seating;
    let is_fed = seating.is_compiled
        || bots.iter().any(|bot| bot.depends_on_engine() || bot.needs_table())
        || bots.iter().any(Bot::looks_ahead) && builder.seconds(bots, Speed::Hosted) > SECONDS;
    let on_cpython = builder.seconds(if is_fed { &[] } else { bots }, Speed::Hosted);
    let compiled = builder.seconds(bots, Speed::Compiled);
    let games = ((SECONDS / on_cpython.max(compiled)) as u64).clamp(1, MAX_GAMES);
    // Only the beginning of a game is worth the time of bots that think for long.
    let steps = builder.interpreted.pace(bots).map_or(0.0, |pace| pace.steps);
    let turns = ((5.0 * SECONDS * steps / compiled) as u32).clamp(TURNS[0], TURNS[1]);
    let max_turns = terms.max_turns.min(builder.opening.turns.saturating_add(turns));
    let terms = Terms { max_turns, ..*terms };
    let detail = if builder.needs(bots).evaluations { Detail::Standings } else { Detail::Steps };

    for game in 0..games {
        let ([mut own, mut theirs], mut choices) = ([detail; 2].map(Record::new), Vec::new());
        let [mut own_tallies, mut their_tallies] = [(); 2].map(|()| Tallies::default());
        let (tallies, noted) = (Some(&mut own_tallies), Some(&mut choices));
        let replay = || table.replay(&mut (game..game + 1), terms, &mut own, tallies, noted);
        // The run itself sees to a game that is refused, or fails.
        if !matches!(guard(|| attempt(replay)), Ok(Ok(()))) {
            continue;
        }
        let play = match is_fed {
            true => hosted::fed(&builder.opening, terms, choices),
            false => builder.interpreted.seat(Seating { terms, ..seating.clone() }),
        };
        let tallies = Some(&mut their_tallies);
        let played =
            guard(|| play.replay(&mut (game..game + 1), &mut theirs, tallies, Cpu::PORTABLE));
        if played.is_err() || own.seen != theirs.seen || !own_tallies.is_like(&their_tallies) {
            return Err(builder.compiler.distrust(Refusal::new(format!(
                "compiled code plays game {game} differently from CPython; please report that"
            ))));
        }
    }
    Ok(())
}

/// Follows one game.
struct Record {
    detail: Detail,
    steps: StepHasher,
    is_swap: bool,
    seen: Seen,
}

#[derive(Default, PartialEq)]
struct Seen {
    /// But for those after a swap and at the end, which the engines take at different moments.
    standings: Vec<Vec<i32>>,
    end: Option<(u64, Row, Option<Points>)>,
}

impl Record {
    fn new(detail: Detail) -> Self {
        Self { detail, steps: StepHasher::default(), is_swap: false, seen: Seen::default() }
    }
}

impl Watcher for Record {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        self.steps.add(seat, action);
        self.is_swap = matches!(action, Action::Move { notation: "swap", .. });
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        if let (Snapshot::Standing(standing), false) = (position, self.is_swap) {
            self.seen.standings.push(standing.to_vec());
        }
    }

    fn game_ended(&mut self, _: u64, row: Row, points: Option<Points>) {
        self.seen.standings.pop();
        self.seen.end = Some((self.steps.finish(), row, points));
    }
}
