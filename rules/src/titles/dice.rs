//! What the titles of dice alone have in common.

/// The items of `Game` that are about moves, for a title whose players never choose one.
macro_rules! no_choices {
    () => {
        type Move = std::convert::Infallible;
        type Moves = ();

        const INPUTS: $crate::Inputs = $crate::Inputs::Dice;

        fn nth(&self, _: &Self::State, (): &(), _: u32, _: $crate::Cpu) -> Self::Move {
            unreachable!("a game of dice alone offers no choices")
        }

        fn play(&self, _: &mut Self::State, choice: Self::Move) -> $crate::Turn {
            match choice {}
        }

        fn notation(&self, _: &Self::State, choice: Self::Move) -> String {
            match choice {}
        }
    };
}

pub(super) use no_choices;
