//! The environment variable that forces a set of instructions.

use std::sync::LazyLock;

use itertools::Itertools;

use super::Cpu;
use crate::{Error, bail};

const VARIABLE: &str = "LUDOMETER_CPU";

impl Cpu {
    /// What [`detect`](Self::detect) gives, or why the variable cannot be obeyed.
    #[doc(hidden)]
    pub fn chosen() -> Result<Self, Error> {
        static CHOSEN: LazyLock<Result<Cpu, Error>> = LazyLock::new(|| {
            let name = std::env::var_os(VARIABLE).unwrap_or_default();
            Cpu::best().limited_to(&name.to_string_lossy())
        });
        CHOSEN.clone()
    }

    /// Every way in which this processor can play, for tests to hold against each other.
    #[doc(hidden)]
    pub fn available() -> Vec<Self> {
        let named = Self::best().named().into_iter().filter_map(|(_, cpu)| cpu);
        named.flat_map(|cpu| [cpu, Self { pdep: false, ..cpu }]).dedup().collect()
    }

    /// The values of the variable, each with what it leaves of `self`, if that has enough.
    fn named(self) -> [(&'static str, Option<Self>); 4] {
        [
            ("avx512", self.avx512.then_some(self)),
            ("avx2", self.avx2.then_some(Self { avx512: false, ..self })),
            ("portable", Some(Self::PORTABLE)),
            ("scalar", Some(Self { lanes: false, ..self })),
        ]
    }

    fn limited_to(self, name: &str) -> Result<Self, Error> {
        let (name, named) = (name.trim(), self.named());
        let cause = match named.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            _ if name.is_empty() => return Ok(self),
            Some(&(_, Some(cpu))) => return Ok(cpu),
            Some(_) => "asks for instructions that this processor lacks",
            None => "is not a known value",
        };
        let offered = named.iter().filter(|(_, cpu)| cpu.is_some()).map(|(name, _)| name);
        bail!("{VARIABLE}={name} {cause}; unset it, or give one of {}", offered.format(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_never_grants_more_than_the_processor_has() {
        let refusal = |name| Cpu::PORTABLE.limited_to(name).unwrap_err().to_string();
        assert_eq!(
            refusal("avx2"),
            "LUDOMETER_CPU=avx2 asks for instructions that this processor lacks; unset it, or \
             give one of portable, scalar"
        );
        assert!(refusal("AVX512").contains("lacks") && refusal("sse").contains("not a known"));
        assert!(!Cpu::PORTABLE.limited_to("scalar").unwrap().has_avx2());
    }

    #[test]
    fn each_value_takes_away_what_it_says() {
        let all = Cpu { avx2: true, avx512: true, pdep: true, lanes: true };
        let left = |name| {
            let Cpu { avx512, avx2, pdep, lanes } = all.limited_to(name).unwrap();
            [avx512, avx2, pdep, lanes].map(u8::from)
        };
        assert_eq!(
            ["", "avx512", " AVX2", "portable", "scalar"].map(left),
            [[1, 1, 1, 1], [1, 1, 1, 1], [0, 1, 1, 1], [0, 0, 0, 1], [1, 1, 1, 0]]
        );
    }
}
