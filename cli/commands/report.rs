//! `report`: a folder's summary and report, from its tables and manifest alone.

use std::path::PathBuf;

use clap::Args;
use ludometer_sim::Result;
use ludometer_sim::store::Folder;

use crate::context::Context;
use crate::flags::LevelFlag;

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
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let open = if self.no_report { Folder::open_as_allowed } else { Folder::open };
        let folder = self.level.applied_to(|| open(&self.folder))?;
        context.warn_of_disk(&folder);
        context.conclude(&folder, self.no_report)
    }
}
