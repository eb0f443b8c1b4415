//! Random mixes of a title's options, of which some make no game.

use ludometer_rules::Spec;
use ludometer_rules::options::{Declaration, Kind};
use proptest::prelude::*;

pub(crate) fn variants(spec: &Spec) -> impl Strategy<Value = String> + use<> {
    let name = spec.name.clone();
    let settings: Vec<_> =
        spec.options.iter().filter(|it| !it.is_amendment()).map(setting).collect();
    settings.prop_map(move |settings| {
        format!("{name}:{}", settings.into_iter().flatten().collect::<Vec<_>>().join(","))
    })
}

fn setting(option: &Declaration) -> impl Strategy<Value = Option<String>> + use<> {
    let name = option.name.clone();
    prop::option::weighted(0.7, value(option).prop_map(move |value| format!("{name}={value}")))
}

fn value(option: &Declaration) -> BoxedStrategy<String> {
    let joined = |items: Vec<String>| items.join("+");
    match option.kind.clone() {
        Kind::Flag => any::<bool>().prop_map(|flag| flag.to_string()).boxed(),
        Kind::Integers { first, last, .. } => number(first as u32..=last as u32),
        Kind::Keyword(words) => prop::sample::select(words).boxed(),
        Kind::Counts { each, lengths, .. } if !lengths.contains(&0) => {
            prop::collection::vec(number(each), lengths).prop_map(joined).boxed()
        }
        Kind::Counts { .. } => {
            let numbers = prop::sample::subsequence((0..30).collect::<Vec<u32>>(), 1..=8);
            let spelled = |numbers: Vec<u32>| numbers.iter().map(u32::to_string).collect();
            let listed = numbers.prop_shuffle().prop_map(spelled).prop_map(joined);
            prop_oneof![Just("none".to_owned()), listed].boxed()
        }
        Kind::Pairs { .. } => {
            let pair = (1..30u32, 0..30u32).prop_map(|(from, to)| format!("{from}-{to}"));
            prop::collection::vec(pair, 0..6).prop_map(joined).boxed()
        }
        Kind::Paths => {
            let points = vec!["a", "b", "c", "d", "e", "ж", "7"];
            let path = prop::sample::subsequence(points, 1..6).prop_shuffle();
            prop::collection::vec(path.prop_map(|path| path.join("-")), 2).prop_map(joined).boxed()
        }
        _ => Just(option.default.to_string()).boxed(),
    }
}

/// Favours small numbers and the ends of the range, where faults gather.
fn number(range: std::ops::RangeInclusive<u32>) -> BoxedStrategy<String> {
    let (least, most) = (*range.start(), *range.end());
    let numbers = prop_oneof![
        1 => Just(least),
        1 => Just(most),
        5 => least..=most.min(least + 12),
        3 => least..=most.min(least + 200),
    ];
    numbers.prop_map(|number| number.to_string()).boxed()
}
