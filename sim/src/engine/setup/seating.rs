//! Seats bots at a game, or says why they cannot play it.

use std::sync::Arc;

use ludometer_rules::{Ending, Seat};

use super::Setup;
use crate::bots::Effort;
use crate::engine::interface::Seating;
use crate::engine::lanes::BotCost;
use crate::engine::simulator::Simulator;
use crate::engine::swap_probe;
use crate::play::guard::guard;
use crate::play::lanes::Terms;
use crate::play::start::over_at_start;
use crate::python::BotFile;
use crate::{Bot, Error, Result};

impl Setup {
    /// Refuses bots whose games would say nothing of the balance, and what
    /// [`simulator`](Self::simulator) would, as far as that is quick to tell.
    pub fn check(&self, bots: &[Bot], max_turns: u32) -> Result<()> {
        self.check_playable(bots, max_turns)?;
        bots.get(Seat::SECOND.index()).map_or(Ok(()), |bot| self.check_swapper(bot))
    }

    /// Refuses a bot for the second seat that would toss a coin for the swap.
    fn check_swapper(&self, bot: &Bot) -> Result<()> {
        if !self.offers_swap() {
            return Ok(());
        }
        let random_play = |turns| self.simulator(&[Bot::RANDOM; 2], 0, self.start_turns() + turns);
        let (cause, remedy) = match bot.effort() {
            Effort::None | Effort::Rating => ("", ""),
            Effort::Search { .. } if !guard(|| self.engine.has_evaluation())? => {
                (" with no evaluation to go by", "give the game an `evaluate`, ")
            }
            _ if bot.opening() > 0 => (" in its random opening", "leave `opening` out, "),
            Effort::Search { depth } if swap_probe::is_level(depth, random_play) => {
                (", since the seats stand level as far as it looks", "search deeper, ")
            }
            _ => return Ok(()),
        };
        Err(Error::input(format!(
            "under `pie`, `{bot}` in seat 2 would keep or swap blindly{cause}, which makes any \
             game look fair; {remedy}use a bot that weighs the swap, as `--bot mcts:1000`, or \
             leave `pie` out"
        )))
    }

    fn check_playable(&self, bots: &[Bot], max_turns: u32) -> Result<()> {
        let (given, seats) = (bots.len(), self.seats());
        if given != seats {
            let is_for_teams = self.sides().has_teams() && !self.sides().is_single();
            let or_teams = if is_for_teams { "one a team, " } else { "" };
            return Err(Error::input(format!(
                "{given} bots cannot fill {seats} seats; give one bot for all, {or_teams}or one a seat"
            )));
        }
        if guard(|| self.engine.is_over())? {
            return Err(over_at_start());
        }
        if max_turns <= self.start_turns() {
            return Err(Error::input(format!(
                "the opening leaves no turn to play; raise --max-turns above {}",
                self.start_turns()
            )));
        }
        bots.iter().try_for_each(|bot| bot.check_for(self.variant.spec()))?;
        if let Some(rules) = &self.rules {
            rules.check_secrets(bots, self.variant.amendments())?;
        }
        guard(|| self.engine.check_bots(bots))?
    }

    /// Seats one bot a seat, for games that stop after `max_turns`.
    pub fn simulator(&self, bots: &[Bot], seed: u64, max_turns: u32) -> Result<Simulator> {
        if let Some(path) = bots.iter().find_map(Bot::path) {
            return Err(Error::input(format!("{path} can be seated only by a study; play one")));
        }
        self.simulator_with(
            bots,
            vec![None; bots.len()],
            seed,
            max_turns,
            self.is_compiled_for(bots),
        )
    }

    /// As [`simulator`](Self::simulator), with the code of each seat whose bot is a user's own.
    pub(crate) fn simulator_with(
        &self,
        bots: &[Bot],
        files: Vec<Option<Arc<BotFile>>>,
        seed: u64,
        max_turns: u32,
        is_compiled: bool,
    ) -> Result<Simulator> {
        self.check_playable(bots, max_turns)?;
        self.rules.iter().try_for_each(|rules| rules.retrial())?;
        if self.lacks_table(bots) {
            self.build_table(&|_| {})?;
        }
        let options =
            self.variant.values().map(|(name, value)| (name.to_owned(), value.clone())).collect();
        let terms = Terms { seed, max_turns };
        let seating = Seating { bots: bots.to_vec(), files, options, terms, is_compiled };
        let simulator = Simulator::new(self.engine.seat(seating.clone()), terms, BotCost::of(bots));
        // To bots that cannot see it coming, `draw_after` is only a cap.
        let are_blind = bots.iter().all(|it| matches!(it.effort(), Effort::None | Effort::Rating));
        let Some(unlimited) = self.unlimited.as_ref().filter(|_| are_blind) else {
            return Ok(simulator);
        };
        let draw_after = self.variant.amendments().draw_after;
        let terms = Terms { seed, max_turns: max_turns.min(draw_after) };
        let at_cap = if draw_after <= max_turns { self.sides().draw() } else { Ending::UNFINISHED };
        Ok(simulator.played_as(unlimited.seat(Seating { terms, ..seating }), terms, at_cap))
    }
}
