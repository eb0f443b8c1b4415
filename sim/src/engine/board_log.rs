//! The board files that games have been set up from, so that each is told of once.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ludometer_rules::board::Reading;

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
        let (Some(tell), mut readings) = (&self.tell, self.lock()) else { return };
        if readings.iter().rev().all(|known| known.path != reading.path) {
            tell(reading);
            readings.push(reading.clone());
        }
    }

    pub(super) fn readings(&self) -> Vec<Reading> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Reading>> {
        self.readings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for BoardLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lock().fmt(f)
    }
}
