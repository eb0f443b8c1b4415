//! Passes on what a worker tells of a game. It numbers sides, and knows nothing of the pie rule.

use std::ops::Range;

use ludometer_rules::{Act, Amended, Game, Points, Seat, Turn};

use super::opening::LiveState;
use crate::play::playout::{Decision, Observer, Source};
use crate::play::tallies::{SCORE_TALLY, score_amounts};
use crate::python::Live;
use crate::python::protocol::{Event, Question};
use crate::replay::{Action, Detail, Relay, Snapshot, Watcher};
use crate::{Row, Tallies};

/// Follows a live game. The worker tells its steps, and the relay the answer to the pie rule.
pub(super) struct Narrator<'w> {
    pub(super) relay: Relay<'w>,
}

impl Narrator<'_> {
    /// Passes on those of the worker's events that `are_wanted`.
    pub(super) fn catch_up(
        &mut self,
        game: &Amended<Live>,
        state: &LiveState,
        are_wanted: fn(&Event) -> bool,
    ) {
        for event in game.inner().take_events().into_iter().filter(are_wanted) {
            tell(&mut self.relay, event, state);
        }
    }
}

impl Observer<Amended<Live>> for Narrator<'_> {
    fn pick(
        &mut self,
        decision: &Decision<'_, Amended<Live>>,
        earlier: usize,
        source: &mut impl Source<Amended<Live>>,
    ) -> u32 {
        let asks = !decision.state.is_pie_offered();
        let line = || asks.then(|| decision.game.inner().ask(Question::Line))?;
        self.relay.pick_at((decision, earlier), source, line)
    }

    fn chose(&mut self, decision: &Decision<'_, Amended<Live>>, index: u32) {
        if decision.state.is_pie_offered() {
            self.relay.chose(decision, index);
        }
    }

    fn apply(
        &mut self,
        game: &Amended<Live>,
        state: &mut LiveState,
        _: Seat,
        act: Act<<Amended<Live> as Game>::Move>,
    ) -> Turn {
        let is_answer = state.is_pie_offered();
        let turn = act.apply(game, state);
        if is_answer && turn == Turn::Ends {
            self.relay.turn_ended(game, state);
        }
        self.catch_up(game, state, |_| true);
        turn
    }

    fn is_done(&self) -> bool {
        self.relay.watcher.is_done()
    }
}

/// Tells of one `event`, with the seats as they are in `state`.
pub(super) fn tell(Relay { watcher, tallies }: &mut Relay<'_>, event: Event, state: &LiveState) {
    let seat = |side| state.across(Seat::new(side));
    match event {
        Event::Move(side, notation, choices, caption) => {
            let action = Action::Move { notation: &notation, choices };
            watcher.moved(seat(side), action, caption.as_ref().unwrap_or(&notation));
        }
        Event::Roll(side, face, None) => watcher.step(seat(side), Action::Roll(face)),
        Event::Roll(side, face, Some(item)) => watcher.took(seat(side), face, &item),
        Event::Shuffle(side, face, item) => watcher.shuffled(seat(side), face, &item),
        Event::Turn([]) => watcher.turn_ended(Snapshot::Nothing),
        Event::Picture(picture) => watcher.turn_ended(Snapshot::Picture(&state.captioned(picture))),
        Event::Standing(by_side) => {
            let lead = |seat| state.lead(seat, by_side[state.across(seat).index()]);
            if watcher.detail() == Detail::Figures {
                watcher.evaluated(lead(Seat::FIRST));
                return watcher.turn_ended(Snapshot::Nothing);
            }
            let standing: Vec<i32> = Seat::all(by_side.len()).map(lead).collect();
            watcher.turn_ended(Snapshot::Standing(&standing));
        }
        Event::Tally(mut call) => {
            call.seat = seat(call.seat).index();
            match tallies {
                Some(tallies) => call.add_to(tallies),
                None => watcher.tallied(&call.name, call.amount),
            }
        }
        Event::Print(line) => watcher.printed(&line),
        // Whoever has played the game ends it.
        Event::Rows(_) => {}
    }
}

/// Tells that the first of `games` is over, and moves past it.
pub(super) fn end_game(
    relay: &mut Relay<'_>,
    games: &mut Range<u64>,
    row: Row,
    points: Option<Points>,
) {
    if let Some(tallies) = &mut relay.tallies {
        count_points(tallies, points.as_ref());
        tallies.end_game(games.start, Seat::LIMIT);
    } else {
        tell_points(relay.watcher, points.as_ref());
    }
    relay.watcher.game_ended(games.start, row, points);
    games.start += 1;
}

/// Tells of `points` as a tally, if the watcher wants figures.
pub(super) fn tell_points(watcher: &mut dyn Watcher, points: Option<&Points>) {
    if let Some(points) = points.filter(|_| watcher.detail() == Detail::Figures) {
        score_amounts(points).for_each(|(_, amount)| watcher.tallied(SCORE_TALLY, amount));
    }
}

pub(super) fn count_points(tallies: &mut Tallies, points: Option<&Points>) {
    let mut account = None;
    for (seat, amount) in points.into_iter().flat_map(|points| score_amounts(points)) {
        let account = *account.get_or_insert_with(|| tallies.account(SCORE_TALLY, None, None));
        tallies.add_to(account, seat, amount);
    }
}
