//! The exit statuses, on which scripts rely.

use ludometer_sim::study::check::Verdict;
use ludometer_sim::{Error, ErrorKind};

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
        match error.kind() {
            ErrorKind::Io | ErrorKind::Damaged | ErrorKind::FolderInUse => Self::BadFile,
            _ => Self::BadInput,
        }
    }
}
