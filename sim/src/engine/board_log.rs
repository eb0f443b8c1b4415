//! The board files that games have been set up from, so that each is told of once.

use std::fmt;
use std::sync::Mutex;

use ludometer_rules::board::Reading;

use crate::play::guard::lock;

type Listener = dyn Fn(&Reading) + Send + Sync;

/// By default it keeps nothing, since a program may use one registry for ever.
#[derive(Default)]
pub(super) struct BoardLog {
    tell: Option<Box<Listener>>,
    readings: Mutex<Vec<Reading>>,
}

impl BoardLog {
    pub(super) fn new(tell: impl Fn(&Reading) + Send + Sync + 'static) -> Self {
        Self { tell: Some(Box::new(tell)), readings: Mutex::default() }
    }

    pub(super) fn note(&self, reading: &Reading) {
        let Some(tell) = &self.tell else { return };
        let mut readings = lock(&self.readings);
        if readings.iter().rev().all(|known| known.path != reading.path) {
            tell(reading);
            readings.push(reading.clone());
        }
    }

    pub(super) fn readings(&self) -> Vec<Reading> {
        lock(&self.readings).clone()
    }
}

impl fmt::Debug for BoardLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        lock(&self.readings).fmt(f)
    }
}
