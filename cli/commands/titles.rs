//! `titles`: what can be played?

use clap::Args;
use ludometer_rules::Spec;
use ludometer_sim::study::input::Files;
use ludometer_sim::{Result, split_script_path};
use serde_json::{Value, json};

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
        let document =
            json!({ "titles": specs.iter().map(|spec| described(spec)).collect::<Vec<_>>() });
        context.output.result(&document, || match self.name {
            _ if self.markdown => titles::markdown(&specs),
            Some(_) => titles::page(specs[0]),
            None => titles::list(&specs),
        })
    }
}

fn described(spec: &Spec) -> Value {
    let options = spec.options.iter().map(|option| {
        json!({
            "name": option.name,
            "default": option.default,
            "values": option.kind.to_string(),
            "help": option.help,
            "assumed": option.assumed,
        })
    });
    json!({
        "name": spec.name,
        "summary": spec.summary,
        "aliases": spec.aliases,
        "presets": spec.presets.iter().map(|preset| preset.name).collect::<Vec<_>>(),
        "options": options.collect::<Vec<_>>(),
        "rules": spec.rules,
        "assumptions": spec.assumptions,
        "caveat": spec.caveat,
        "notation": spec.notation,
        "strategies": spec.strategies,
        "default_bot": spec.default_bot,
        "revision": spec.revision,
    })
}
