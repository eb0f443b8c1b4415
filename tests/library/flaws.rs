//! The conformance suite catches each breach that it claims to, planted in one small game.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use ludometer::conformance::{check_title, check_variant};
use ludometer::options::{Count, Key, Options};
use ludometer::{
    Cpu, Ending, Error, Game, Host, Inputs, Mover, Next, Outcome, Points, Registry, Seat, Spec,
    Title, Turn,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    OverAtOnce,
    OpenLastTurn,
    StrangerMoves,
    NobodysTurn,
    RivalRolls,
    EndlessTurn,
    OtherOutcome,
    StaleNext,
    PartialEvaluation,
    HugeEvaluation,
    LopsidedEvaluation,
    PartialTheory,
    BackwardTheory,
    InconsistentTheory,
    StrangerWins,
    BlankPicture,
    UndeclaredDice,
    UndeclaredChoices,
    FacelessDie,
    NoMoves,
    StaleNth,
    TwinNotation,
    SpacedNotation,
    RemembersRolls,
    RemembersNotation,
    RemembersCpu,
    RivalsLose,
    OtherWinner,
    EndlessPoints,
    NobodyStarts,
}

/// Each flaw, and what the suite must say of it.
const FLAWS: [(Flaw, &str); 30] = [
    (Flaw::OverAtOnce, "over before it starts"),
    (Flaw::OpenLastTurn, "its last turn did not"),
    (Flaw::StrangerMoves, "the seat to act is not at the table"),
    (Flaw::NobodysTurn, "a turn after the first is nobody's"),
    (Flaw::RivalRolls, "the seat changed within a turn"),
    (Flaw::EndlessTurn, "a turn never ends"),
    (Flaw::OtherOutcome, "`outcome` and `next` disagree"),
    (Flaw::StaleNext, "`next` depends on what its scratch held"),
    (Flaw::PartialEvaluation, "only some states have an evaluation"),
    (Flaw::HugeEvaluation, "too large"),
    (Flaw::LopsidedEvaluation, "negation"),
    (Flaw::PartialTheory, "the theory has gaps"),
    (Flaw::BackwardTheory, "another winner than the rules"),
    (Flaw::InconsistentTheory, "contradicts itself"),
    (Flaw::StrangerWins, "the winner is not at the table"),
    (Flaw::BlankPicture, "the picture is empty"),
    (Flaw::UndeclaredDice, "`INPUTS` has no dice"),
    (Flaw::UndeclaredChoices, "`INPUTS` has none"),
    (Flaw::FacelessDie, "a die has no sides"),
    (Flaw::NoMoves, "a choice has no moves"),
    (Flaw::StaleNth, "`nth` depends on its scratch"),
    (Flaw::TwinNotation, "written alike"),
    (Flaw::SpacedNotation, "does not read back"),
    (Flaw::RemembersRolls, "depends on the one before"),
    (Flaw::RemembersNotation, "a replay differs from its row"),
    (Flaw::RemembersCpu, "the portable path plays other games"),
    (Flaw::RivalsLose, "cannot end in a loss"),
    (Flaw::OtherWinner, "`ending` and `next` disagree"),
    (Flaw::EndlessPoints, "one finite number for each seat"),
    (Flaw::NobodyStarts, "a step that is nobody's ends a turn"),
];

const FLAW: Key<Count> = Key::count("flaw", 0, 0..=FLAWS.len() as u32, "Its number, or 0 for none");
const MATCHES: u32 = 20;

/// A turn takes one or two matches, and then rolls a die that decides nothing.
struct Matches<const DICE: bool = true, const CHOICES: bool = true> {
    flaw: Option<Flaw>,
    /// What no game may have: a memory outside its state.
    memory: AtomicU32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heap {
    left: u32,
    mover: Seat,
    has_taken: bool,
}

impl Title for Matches {
    fn spec() -> Spec {
        Spec::new("matches", "A game with a flaw to order")
            .option(&FLAW)
            .preset("twin", "", "Sound")
            .preset("faceless", "flaw=19", "Flawed, though the default is not")
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        let flaw = options.get(&FLAW).checked_sub(1).map(|place| FLAWS[place as usize].0);
        let memory = AtomicU32::new(0);
        Ok(match flaw {
            Some(Flaw::UndeclaredDice) => host.take(Matches::<false, true> { flaw, memory }),
            Some(Flaw::UndeclaredChoices) => host.take(Matches::<true, false> { flaw, memory }),
            _ => host.take(Self { flaw, memory }),
        })
    }
}

impl<const DICE: bool, const CHOICES: bool> Game for Matches<DICE, CHOICES> {
    type State = Heap;
    type Move = u32;
    /// How often it has been used.
    type Moves = u32;

    const INPUTS: Inputs = match (DICE, CHOICES) {
        (true, true) => Inputs::Both,
        (true, false) => Inputs::Dice,
        (false, _) => Inputs::Choices,
    };

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Heap {
        let heap = Heap { left: MATCHES, mover: Seat::FIRST, has_taken: false };
        match self.flaw {
            Some(Flaw::OverAtOnce) => Heap { left: 0, ..heap },
            _ => heap,
        }
    }

    fn next(&self, &Heap { left, mover: seat, has_taken }: &Heap, uses: &mut u32) -> Next {
        *uses += 1;
        match (self.flaw, left) {
            (Some(Flaw::OpenLastTurn), 0) => Next::Win(seat),
            (Some(Flaw::RivalRolls), ..10) if has_taken => {
                Next::Roll { seat: seat.opponent(), sides: 6 }
            }
            (Some(Flaw::FacelessDie), _) if has_taken => Next::Roll { seat, sides: 0 },
            _ if has_taken => Next::Roll { seat, sides: 6 },
            (Some(Flaw::StrangerWins), 0) => Next::Win(Seat::new(2)),
            (_, 0) => Next::Win(seat.opponent()),
            (Some(Flaw::StrangerMoves), ..10) => Next::Choose { seat: Seat::new(2), count: 1 },
            (Some(Flaw::NoMoves), ..10) => Next::Choose { seat, count: 0 },
            (Some(Flaw::StaleNext), _) if *uses > 9 => Next::Choose { seat, count: 1 },
            _ => Next::Choose { seat, count: left.min(2) },
        }
    }

    fn mover(&self, heap: &Heap, actor: Seat) -> Mover {
        match self.flaw {
            Some(Flaw::NobodysTurn) if heap.left < 10 => Mover::Undecided,
            Some(Flaw::NobodyStarts) => Mover::Undecided,
            _ => Mover::Seat(actor),
        }
    }

    fn ending(&self, heap: &Heap, outcome: Outcome) -> Ending {
        match self.flaw {
            Some(Flaw::RivalsLose) => Ending::LOSS,
            Some(Flaw::OtherWinner) => self.sides().win(heap.mover),
            _ => self.sides().ending(outcome),
        }
    }

    fn points(&self, _: &Heap) -> Option<Points> {
        (self.flaw == Some(Flaw::EndlessPoints)).then(|| [0.0, f64::INFINITY].into_iter().collect())
    }

    fn outcome(&self, heap: &Heap, uses: &mut u32) -> Option<Outcome> {
        self.next(heap, uses).outcome().filter(|_| self.flaw != Some(Flaw::OtherOutcome))
    }

    fn nth(&self, _: &Heap, &uses: &u32, index: u32, cpu: Cpu) -> u32 {
        if self.flaw == Some(Flaw::RemembersCpu) {
            self.memory.store((cpu == Cpu::PORTABLE).into(), Relaxed);
        }
        if self.flaw == Some(Flaw::StaleNth) && uses > 9 { 1 } else { index + 1 }
    }

    fn play(&self, heap: &mut Heap, take: u32) -> Turn {
        (heap.left, heap.has_taken) = (heap.left - take, true);
        Turn::Continues
    }

    fn roll(&self, heap: &mut Heap, _: u32) -> Turn {
        let extra = match self.flaw {
            Some(Flaw::EndlessTurn) => return Turn::Continues,
            Some(Flaw::RemembersRolls) => self.memory.fetch_add(1, Relaxed) % 17,
            _ => self.memory.swap(0, Relaxed),
        };
        let left = heap.left.saturating_sub(extra);
        *heap = Heap { left, mover: heap.mover.opponent(), has_taken: false };
        Turn::Ends
    }

    fn notation(&self, _: &Heap, take: u32) -> String {
        match self.flaw {
            Some(Flaw::TwinNotation) => return "take".to_owned(),
            Some(Flaw::SpacedNotation) => return format!("take {take}"),
            Some(Flaw::RemembersNotation) => self.memory.store(1, Relaxed),
            _ => {}
        }
        take.to_string()
    }

    fn picture(&self, heap: &Heap) -> String {
        if self.flaw == Some(Flaw::BlankPicture) { String::new() } else { heap.left.to_string() }
    }

    fn evaluate(&self, heap: &Heap, seat: Seat) -> Option<i32> {
        let sign = if seat == heap.mover { 1 } else { -1 };
        match self.flaw {
            Some(Flaw::PartialEvaluation) if heap.left < 10 => None,
            Some(Flaw::HugeEvaluation) => Some(sign << 24),
            Some(Flaw::LopsidedEvaluation) => Some(1),
            _ => Some(sign),
        }
    }

    fn theory(&self, heap: &Heap) -> Option<Seat> {
        let mover_wins = match self.flaw {
            None => heap.left.is_multiple_of(3) == heap.has_taken,
            Some(Flaw::PartialTheory) if heap.left == MATCHES => false,
            Some(Flaw::PartialTheory) if heap.has_taken => false,
            Some(Flaw::BackwardTheory) => return Some(Seat::FIRST),
            Some(Flaw::InconsistentTheory) => heap.has_taken,
            _ => return None,
        };
        Some(if mover_wins { heap.mover } else { heap.mover.opponent() })
    }
}

#[test]
fn each_flaw_is_caught_by_its_name() {
    let registry = Registry::default().with::<Matches>();
    assert_eq!(check_variant(&registry, "matches"), Ok(()));
    for (number, (flaw, words)) in (1..).zip(FLAWS) {
        // A processor that has only the portable path cannot play two ways.
        if flaw == Flaw::RemembersCpu && Cpu::detect() == Cpu::PORTABLE {
            continue;
        }
        let fault = check_variant(&registry, &format!("matches:flaw={number}"));
        let said = fault.map_or_else(|fault| fault.to_string(), |()| "nothing".to_owned());
        assert!(said.contains(words), "of {flaw:?} the suite says {said}");
    }
}

#[test]
fn a_flaw_in_a_preset_is_the_titles() {
    let fault = check_title(&Registry::default().with::<Matches>(), "matches").unwrap_err();
    assert!(fault.to_string().starts_with("matches:faceless: a die has no sides"), "{fault}");
}

#[test]
fn a_preset_that_hides_behind_its_namesake_is_caught() {
    struct Namesakes;
    impl Title for Namesakes {
        fn spec() -> Spec {
            Matches::spec().preset("twin", "flaw=1", "Cannot be reached by its name")
        }

        fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
            Matches::build(options, host)
        }
    }
    let fault = check_variant(&Registry::default().with::<Namesakes>(), "matches:flaw=1");
    assert!(fault.unwrap_err().to_string().contains("reads back as another game"));
}
