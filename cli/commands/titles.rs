//! `titles`: what can be played?

use clap::Args;
use ludometer_rules::Spec;
use ludometer_sim::study::input::Files;
use ludometer_sim::{Result, Start, split_script_path};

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
        // A whole variant may be pasted in, of which only the title matters here.
        let path = self.name.as_deref().and_then(split_script_path);
        let rule_file = path.map(|(path, _)| Files::here().draft(context.registry(), path));
        let rule_file = rule_file.transpose()?;
        let specs: Vec<&Spec> = match &self.name {
            _ if let Some(draft) = &rule_file => vec![draft.spec()],
            Some(name) => {
                vec![context.registry().title(name.split([':', ',']).next().unwrap_or(name))?]
            }
            None => context.registry().titles().collect(),
        };
        let mut json = titles::json(&specs);
        if let Some(draft) = rule_file.as_ref().filter(|_| context.output.json) {
            let set_up = |variant| context.registry().set_up(&variant, &Start::default());
            let setup = draft.finish().map_err(Into::into).and_then(set_up);
            let why = setup.map_or_else(|error| Some(error.to_string()), |it| it.not_compiled());
            json["titles"][0]["compiled"] = why.is_none().into();
            why.into_iter().for_each(|why| json["titles"][0]["not_compiled"] = why.into());
        }
        context.output.result(&json, || match self.name {
            _ if self.markdown => titles::markdown(&specs),
            Some(_) => titles::page(specs[0]),
            None => titles::list(&specs),
        })
    }
}
