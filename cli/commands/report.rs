//! `report`: a folder's summary and report, from its tables and manifest alone.

use std::path::PathBuf;

use clap::Args;
use ludometer_sim::Result;
use ludometer_sim::store::Folder;

use crate::flags::LevelFlag;
use crate::playing::{self, Context};

#[derive(Args, Debug)]
pub(super) struct Report {
    /// A result folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    level: LevelFlag,
    /// Write the summary, but no report
    #[arg(long)]
    no_report: bool,
}

impl Report {
    pub(super) fn execute(self, context: &Context<'_>) -> Result<()> {
        let folder = self.level.applied_to(|| Folder::open(&self.folder))?;
        let report = if self.no_report { playing::Report::Leave } else { playing::Report::Write };
        context.conclude(&folder, report)
    }
}
