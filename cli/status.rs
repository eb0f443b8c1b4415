//! The exit statuses, on which scripts rely.

use std::process::ExitCode;

use ludometer_sim::Error;
use ludometer_sim::study::check::Verdict;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    BadFile = 3,
    CheckInconclusive = 4,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Done,
            Verdict::Inconclusive => Self::CheckInconclusive,
            Verdict::Fail => Self::CheckFailed,
        }
    }
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        match error {
            Error::Input(_) => Self::BadInput,
            Error::Storage(_) => Self::BadFile,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
