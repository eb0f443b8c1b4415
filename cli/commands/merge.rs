//! `merge`: joins shards into one result folder.

use std::path::PathBuf;

use clap::Args;
use ludometer_sim::Result;
use ludometer_sim::store::Manifest;

use crate::context::{Context, out_folder};
use crate::flags::{FolderFlags, LevelFlag};

#[derive(Args, Debug)]
pub(super) struct Merge {
    /// The result folders of the shards
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Run the Python files that the shards hold, with your rights, to check and complete them
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    level: LevelFlag,
    #[command(flatten)]
    flags: FolderFlags,
}

impl Merge {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        for shard in self.shards.iter().filter(|_| self.trust) {
            let Manifest { study, scripts, .. } = Manifest::read(shard)?;
            scripts.check_python(context.registry())?;
            scripts.trust(context.registry(), &study.matchups)?;
        }
        let out = out_folder(&self.flags, &Manifest::read(&self.shards[0])?.study, None);
        let merge = || context.runner.merge(&self.shards, &out, self.flags.existing());
        let merged = self.level.applied_to(merge)?;
        context.warn_of_disk(&merged);
        context.conclude(&merged, self.flags.no_report)
    }
}
