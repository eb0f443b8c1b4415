//! `completions`: the script that completes commands and flags in a shell.

use clap::{Args, Command};
use clap_complete::Shell;
use ludometer_sim::Result;

use crate::context::Context;
use crate::output::print;

#[derive(Args, Debug)]
pub(super) struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub(super) fn execute(self, context: &Context, mut commands: Command) -> Result<()> {
        let (program, mut script) = (&context.command[0], Vec::new());
        clap_complete::generate(self.shell, &mut commands, program, &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
