//! Equal positions must merge, or no game could be solved; and unequal ones must not.

use std::collections::HashSet;

use ludometer_rules::{Act, Game, Next};

use crate::cases::cases;

/// How many positions there are after so many rolls of the game whose class has this body.
fn positions_after(rolls: usize, start: &str, turn: &str) -> usize {
    let case = cases(&["game", start, turn]).next().unwrap();
    let game = case.game(true).unwrap();
    let mut positions = vec![game.start()];
    for _ in 0..rolls {
        let children = positions.iter().flat_map(|position| {
            let Next::Roll { sides, .. } = game.next(position, &mut ()) else { panic!("no roll") };
            (1..=sides).map(move |face| {
                let mut child = position.clone();
                Act::Roll(face).apply(game, &mut child);
                child
            })
        });
        positions = Vec::from_iter(children.collect::<HashSet<_>>());
    }
    positions.len()
}

#[test]
fn equal_values_merge_however_they_were_made() {
    // Three rolls of a die with three sides have seven sums, and ten sets of faces.
    for (start, turn, count) in [
        ("0", "self.x += roll(3)", 7),
        ("0.5", "self.x += roll(3)", 7),
        ("0", "self.x += roll(3) << 70", 7),
        ("''", "self.x += 'long text' * roll(3)", 7),
        ("()", "self.x += ((1, 'a', 2.5),) * roll(3)", 7),
        ("[]", "self.x += [0] * roll(3) * 5", 7),
        ("[]", "self.x.append(roll(3)); self.x.sort()", 10),
        ("dict.fromkeys('abc', 0)", "self.x['abc'[roll(3) - 1]] += 1", 10),
        ("Point(0, 0)", "self.x = Point(self.x.x + roll(3), 0)", 7),
        ("Unit('a', 0)", "self.x = Unit('a', self.x.hp + roll(3))", 7),
        ("set()", "self.x.add(roll(3))", 7),
    ] {
        assert_eq!(positions_after(3, start, turn), count, "{turn}");
    }
}

#[test]
fn dead_variables_and_caches_do_not_count() {
    assert_eq!(positions_after(3, "0", "a = [roll(6)]; a.append(1); b = roll(6); roll(2)"), 1);
    assert_eq!(positions_after(2, "0", "fibonacci(roll(6))"), 1);
}

#[test]
fn what_a_game_can_tell_apart_does_not_merge() {
    for (start, turn) in [
        ("0", "self.x = [1, 1.0, True][roll(3) - 1]"),
        ("0", "a, b = [], []; self.x = [[a, a, b], [a, b, a], [a, b, b]][roll(3) - 1]"),
        ("0", "self.x = dict.fromkeys(['abc', 'bca', 'cab'][roll(3) - 1])"),
        ("0", "self.x = set([[0, 8, 16], [8, 0, 16], [16, 8, 0]][roll(3) - 1])"),
        ("0", "a = roll(3); roll(2); self.x = a"),
    ] {
        assert_eq!(positions_after(1, start, turn), 3, "{turn}");
    }
}
