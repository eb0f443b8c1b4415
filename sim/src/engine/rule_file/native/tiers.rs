//! Plays each game of a matchup by the quickest means that will: plain code, careful code or CPython.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use ludometer_compiler::Refusal;
use ludometer_rules::Cpu;

use super::audience::Audience;
use super::builder::{Builder, GAMES_PER_REFUSAL};
use super::check::check;
use super::compiler::located;
use super::form::Form;
use super::refusal::{attempt, refuse};
use super::table::Table;
use crate::engine::interface::{Play, Seating};
use crate::engine::rule_file::cost::Speed;
use crate::engine::rule_file::hosted;
use crate::play::guard::{fail, guard};
use crate::play::lanes::{Graph, Wanted};
use crate::replay::{Detail, Watcher};
use crate::{Bot, Error, ErrorKind, Result, Rows, Tallies};

/// Games that take CPython less than this do not repay exporting, compiling and checking.
const COMPILING_SECONDS: f64 = 0.2;
/// Fewer refusals than this say nothing of how often they come.
const FEW_REFUSALS: u64 = 8;
/// A move of a graph packs and hashes a position, which takes as long as so many turns of play.
const TURNS_TO_PACK: u64 = 4;

pub(super) struct Tiers<G: Form> {
    builder: Arc<Builder<G>>,
    seating: Seating,
    /// The games that it has been asked for, or told to expect.
    games: AtomicU64,
    /// Plain code, and careful code.
    compiled: [Tier<G>; 2],
    interpreted: OnceLock<Result<Arc<dyn Play>>>,
}

struct Tier<G: Form> {
    table: OnceLock<Result<Table<G>, Refusal>>,
    played: AtomicU64,
    refused: AtomicU64,
    given_up: OnceLock<Refusal>,
}

impl<G: Form> Tier<G> {
    fn new() -> Self {
        let (table, played, refused, given_up) = Default::default();
        Self { table, played, refused, given_up }
    }

    fn note(&self, refusal: &Refusal) {
        let refused = self.refused.fetch_add(1, Relaxed) + 1;
        if refused >= FEW_REFUSALS && refused * GAMES_PER_REFUSAL > self.played.load(Relaxed) {
            self.given_up.get_or_init(|| refusal.clone());
        }
    }
}

/// Why some games have come down to a tier.
#[derive(Clone, Copy)]
struct Descent<'r> {
    tier: usize,
    refusal: Option<&'r Refusal>,
    /// Whether all the matchup's games now do.
    is_whole: bool,
}

const TOP: Descent<'static> = Descent { tier: 0, refusal: None, is_whole: true };

impl<G: Form> Tiers<G> {
    pub(super) fn new(builder: Arc<Builder<G>>, seating: Seating) -> Self {
        let (games, interpreted) = Default::default();
        Self { builder, seating, games, compiled: [Tier::new(), Tier::new()], interpreted }
    }

    /// Whether to try compiled code, with so many `more` games to play.
    fn is_worth_compiling(&self, more: u64) -> bool {
        let (builder, Seating { bots, is_compiled, .. }) = (&self.builder, &self.seating);
        if *is_compiled || bots.iter().any(|bot| bot.path().is_some() || bot.depends_on_engine()) {
            return *is_compiled;
        }
        let games = self.games.fetch_add(more, Relaxed).saturating_add(more);
        self.compiled[0].table.get().is_some()
            || bots.iter().any(Bot::needs_table)
            || games as f64 * builder.seconds(bots, Speed::Straight) > COMPILING_SECONDS
            || builder.compiler.is_free(&builder.opening.rules, &builder.strategies(bots))
    }

    /// The tier's table, once it has been held against CPython.
    fn table(&self, tier: usize) -> Result<&Table<G>, &Refusal> {
        let (builder, own, is_careful) = (&*self.builder, &self.compiled[tier], tier > 0);
        let table = own.table.get_or_init(|| {
            if builder.verdict()? && !is_careful {
                return Err(Refusal::new("it needs careful code"));
            }
            let table = attempt(|| builder.table(&self.seating.bots, is_careful))?;
            check(builder, &table, &self.seating).map(|()| table)
        });
        own.given_up.get().map_or(table.as_ref(), Err)
    }

    fn begin(
        &self,
        games: &mut Range<u64>,
        audience: &mut Audience<'_>,
        tallies: Option<&mut Tallies>,
    ) {
        if self.is_worth_compiling(games.end - games.start) {
            // Only careful code knows the line of a decision.
            let top = Descent { tier: audience.steers().into(), ..TOP };
            return self.run(top, games, audience, tallies);
        }
        self.interpret(games, audience, tallies);
        let (builder, bots) = (&self.builder, &self.seating.bots);
        if bots.iter().any(Bot::depends_on_engine) && bots.iter().all(|bot| bot.path().is_none()) {
            builder.forecast(bots).unwrap_or_else(|refusal| builder.tell(&refusal));
        }
    }

    fn run(
        &self,
        descent @ Descent { tier, .. }: Descent<'_>,
        games: &mut Range<u64>,
        audience: &mut Audience<'_>,
        mut tallies: Option<&mut Tallies>,
    ) {
        let below =
            |refusal, is_whole| Descent { tier: tier + 1, refusal: Some(refusal), is_whole };
        let terms = self.seating.terms;
        while !games.is_empty() && !audience.is_done() {
            if tier == self.compiled.len() {
                return self.fall_back(descent, games, audience, tallies);
            }
            let table = match self.table(tier) {
                Ok(table) => table,
                Err(it) => return self.run(below(it, descent.is_whole), games, audience, tallies),
            };
            let (first, before) = (games.start, tallies.as_deref().cloned());
            let played = attempt(|| match (&mut *audience, tallies.as_deref_mut()) {
                (Audience::Rows(rows), tallies) => table.play(games, terms, rows, tallies),
                (Audience::Watcher(it), tallies) => table.replay(games, terms, it, tallies, None),
            });
            self.compiled[tier].played.fetch_add(games.start - first, Relaxed);
            let Err(refusal) = played else { return };
            // Counting the earlier games again costs less than keeping each game's tallies apart.
            if let Some((tallies, before)) = tallies.as_deref_mut().zip(before) {
                *tallies = before;
                let nobody = &mut Rows::default();
                let earlier = &mut (first..games.start);
                self.run(descent, earlier, &mut Audience::Rows(nobody), Some(tallies));
            }
            // Which tier plays a game must not depend on the threads, where it may sway the game.
            if !self.seating.is_compiled {
                self.compiled[tier].note(&refusal);
            }
            audience.rewind();
            let refused = &mut (games.start..games.start + 1);
            let lower = Descent { tier: tier + 1, refusal: Some(&refusal), is_whole: false };
            self.run(lower, refused, audience, tallies.as_deref_mut());
            games.start = refused.start;
        }
    }

    fn fall_back(
        &self,
        Descent { refusal, is_whole, .. }: Descent<'_>,
        games: &mut Range<u64>,
        audience: &mut Audience<'_>,
        tallies: Option<&mut Tallies>,
    ) {
        if let Some(refusal) = refusal.filter(|_| self.seating.is_compiled) {
            self.stop(games.start, refusal);
        }
        self.interpret(games, audience, tallies);
        // A fault has its own message. It has unwound by now, unless a later game is to meet it.
        let will_fail =
            self.seating.bots.iter().all(Bot::is_random) && self.builder.fails_at_random();
        refusal.filter(|_| is_whole && !will_fail).inspect(|refusal| self.builder.tell(refusal));
    }

    /// Ends a matchup whose games are those of compiled code alone, with the file's fault if any.
    fn stop(&self, game: u64, refusal: &Refusal) -> ! {
        let rules = &self.builder.opening.rules;
        if self.builder.opening.is_guessed_by(&self.seating.bots) {
            // CPython makes no guesses, but words a fault of the game itself.
            let (mut choices, nobody) = (Vec::new(), &mut Rows::default());
            if self.note_choices(1, game, &mut choices).is_err_and(|it| !it.is_in_guess()) {
                let play = hosted::fed(&self.builder.opening, self.seating.terms, choices);
                play.play(game..game + 1, nobody, None, Cpu::PORTABLE);
            }
            fail(Error::new(ErrorKind::GameFailed, located(rules, refusal)));
        }
        if rules.module.bar_to_compiling().is_none() {
            self.interpret(&mut (game..game + 1), &mut Audience::Rows(&mut Rows::default()), None);
        }
        let message = format!(
            "{} (these games of `expert` are those of compiled code; to play others on CPython, \
             start afresh with LUDOMETER_COMPILE=0)",
            located(rules, refusal)
        );
        fail(Error::new(ErrorKind::GameFailed, message))
    }

    fn interpret(
        &self,
        games: &mut Range<u64>,
        audience: &mut Audience<'_>,
        tallies: Option<&mut Tallies>,
    ) {
        match audience {
            Audience::Rows(rows) => {
                self.interpreted().play(games.clone(), rows, tallies, Cpu::PORTABLE);
                games.start = games.end;
            }
            Audience::Watcher(it) => self.interpreted().replay(games, it, tallies, Cpu::PORTABLE),
        }
    }

    fn interpreted(&self) -> &dyn Play {
        let play = self.interpreted.get_or_init(|| {
            let engine = &self.builder.interpreted;
            if self.seating.bots.iter().any(Bot::needs_table) && engine.table_bytes().is_none() {
                guard(|| engine.build_table(&|_| {}))??;
            }
            Ok(engine.seat(self.seating.clone()))
        });
        &**play.as_ref().unwrap_or_else(|error| fail(error.clone()))
    }

    /// The choices of one game, by compiled code.
    fn choices(&self, game: u64) -> Result<Vec<u32>, Refusal> {
        let by = |tier| {
            let mut choices = Vec::new();
            self.note_choices(tier, game, &mut choices).map(|()| choices)
        };
        by(0).or_else(|_| by(1))
    }

    fn note_choices(&self, tier: usize, game: u64, choices: &mut Vec<u32>) -> Result<(), Refusal> {
        attempt(|| {
            let table = self.table(tier).unwrap_or_else(|refusal| refuse(refusal.clone()));
            let (games, nobody) = (&mut (game..game + 1), &mut Rows::default());
            table.replay(games, self.seating.terms, nobody, None, Some(choices));
        })
    }

    /// Has CPython tell all that there is to tell of each game. It is fed the slow bots' choices.
    fn narrate(
        &self,
        games: &mut Range<u64>,
        watcher: &mut dyn Watcher,
        mut tallies: Option<&mut Tallies>,
    ) {
        let Seating { bots, terms, is_compiled, .. } = &self.seating;
        if !(bots.iter().any(Bot::looks_ahead) && self.is_worth_compiling(games.end - games.start))
        {
            return self.interpreted().replay(games, watcher, tallies, Cpu::PORTABLE);
        }
        while !games.is_empty() && !watcher.is_done() {
            let (game, tallies) = (&mut (games.start..games.start + 1), tallies.as_deref_mut());
            let replay = |play: &dyn Play| play.replay(game, watcher, tallies, Cpu::PORTABLE);
            match self.choices(games.start) {
                Ok(choices) => replay(&*hosted::fed(&self.builder.opening, *terms, choices)),
                Err(refusal) if *is_compiled => self.stop(games.start, &refusal),
                Err(_) => replay(self.interpreted()),
            }
            games.start = game.start;
        }
    }
}

impl<G: Form> Play for Tiers<G> {
    fn play(&self, mut games: Range<u64>, rows: &mut Rows, tallies: Option<&mut Tallies>, _: Cpu) {
        if !games.is_empty() {
            self.begin(&mut games, &mut Audience::Rows(rows), tallies);
        }
    }

    fn replay(
        &self,
        games: &mut Range<u64>,
        watcher: &mut dyn Watcher,
        tallies: Option<&mut Tallies>,
        _: Cpu,
    ) {
        match watcher.detail() {
            Detail::Pictures => self.narrate(games, watcher, tallies),
            // The engines evaluate a swap at different moments.
            Detail::Figures if self.builder.opening.amendments.pie => {
                self.narrate(games, watcher, tallies);
            }
            Detail::Steps | Detail::Standings | Detail::Figures => {
                self.begin(games, &mut Audience::of(watcher), tallies);
            }
        }
    }

    fn show(&self, games: &mut Range<u64>, watcher: &mut dyn Watcher, _: Cpu) {
        self.narrate(games, watcher, None);
    }

    fn expect(&self, games: u64) {
        self.games.store(games, Relaxed);
        if self.is_worth_compiling(0) {
            _ = self.table(0);
        }
    }

    /// A graph knows only the tallies that a title declares.
    fn graph(&self, wanted: Wanted, max_moves: u64) -> Option<Graph> {
        let is_counted = wanted == Wanted::Tallies && self.builder.opening.rules.may_count();
        let table = (!is_counted && self.is_worth_compiling(0)).then(|| self.table(0).ok())??;
        attempt(|| table.graph(wanted, max_moves / TURNS_TO_PACK)).ok()?
    }
}
