//! `titles`: what can be played?

use clap::Args;
use ludometer_rules::Spec;
use ludometer_sim::study::input::Files;
use ludometer_sim::{Result, split_script_path};

use crate::context::Context;
use crate::view::titles;

#[derive(Args, Debug)]
pub(super) struct Titles {
    /// The title or the rule file to describe in full
    name: Option<String>,
    /// Print the manual's page, in Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

impl Titles {
    pub(super) fn execute(self, context: &Context) -> Result<()> {
        let rule_file;
        let specs: Vec<&Spec> = match &self.name {
            // A whole variant may be pasted in, of which only the title matters here.
            Some(name) if let Some((path, _)) = split_script_path(name) => {
                rule_file = Files::here().draft(context.registry(), path)?;
                vec![rule_file.spec()]
            }
            Some(name) => {
                vec![context.registry().title(name.split([':', ',']).next().unwrap_or(name))?]
            }
            None => context.registry().titles().collect(),
        };
        context.output.result(&titles::json(&specs), || match self.name {
            _ if self.markdown => titles::markdown(&specs),
            Some(_) => titles::page(specs[0]),
            None => titles::list(&specs),
        })
    }
}
