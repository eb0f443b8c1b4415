//! The document as Markdown for a repository, with its charts linked.

use itertools::Itertools;

use super::Table;
use super::model::{Block, Document, Figure};
use super::text::{Style, Text};

impl Document {
    /// Its Markdown. Any charts must have been given their files by rendering it in full.
    pub fn markdown(&self) -> String {
        let title = (!self.title.is_empty()).then(|| format!("# {}", inline(&self.title, "|")));
        let mut parts = vec![title.unwrap_or_default(), line(&self.subtitle)];
        for section in &self.sections {
            parts.push(format!("## {}", inline(&section.heading, "|")));
            parts.extend(section.blocks.iter().map(block));
        }
        parts.iter().filter(|part| !part.is_empty()).join("\n\n") + "\n"
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Subheading(text) => format!("### {}", inline(text, "|")),
        Block::Paragraph(text) => line(text),
        Block::Warning(text) => format!("> {}", line(text)),
        Block::List(items) => items.iter().map(|item| format!("- {}", line(item))).join("\n"),
        Block::Table(it) => table(it),
        Block::Figure(it) => figure(it),
        Block::Verbatim(command) => {
            let fence = fence(command, 3);
            format!("{fence}sh\n{command}\n{fence}")
        }
    }
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let names = table.columns.iter().map(|column| escaped(&column.name)).collect();
    let mut rules = table.columns.iter().map(|it| if it.is_numeric { "--:" } else { "---" });
    let head = [row(names), format!("|{}|", rules.join("|"))];
    let cells =
        |place: usize| table.columns.iter().map(|it| inline(&it.cells[place], r"\|")).collect();
    head.into_iter().chain((0..table.columns[0].cells.len()).map(cells).map(row)).join("\n")
}

fn figure(Figure { caption, description, stem, .. }: &Figure) -> String {
    let (description, caption) = (escaped(description), line(caption));
    let path = format!("charts/{stem}");
    format!("![{description}]({path}.svg)\n\n{caption} [PNG]({path}.png) [CSV]({path}.csv)")
}

/// Text that starts a line, where it must not read as a list, a rule or indented code.
fn line(text: &Text) -> String {
    let mut line = inline(text, "|").trim_start().to_owned();
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let rest = &line[digits..];
    let is_marker = match digits {
        0 => rest.starts_with(['-', '+', '=']),
        _ => matches!(rest.split(' ').next(), Some("." | ")")),
    };
    if is_marker {
        line.insert(digits, '\\');
    }
    line
}

/// In a table, a bar ends the cell even within code, so there `bar` escapes it.
fn inline(text: &Text, bar: &str) -> String {
    let mut written = String::new();
    for fragment in &text.0 {
        written += &match fragment.style {
            Style::Plain => escaped(&fragment.words),
            Style::Strong => format!("**{}**", escaped(fragment.words.trim())),
            Style::Code => {
                let fence = fence(&fragment.words, 1);
                let pad = if fence.len() > 1 { " " } else { "" };
                format!("{fence}{pad}{}{pad}{fence}", fragment.words.replace('|', bar))
            }
        };
    }
    written
}

/// At least `least` backticks, and more than any run of them in `code`.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn escaped(words: &str) -> String {
    let mut written = String::new();
    for (at, c) in words.char_indices() {
        let starts_link =
            words[at..].starts_with("://") || (c == '.' && words[..at].ends_with("www"));
        match c {
            // Not every reader honours a backslash before these.
            '<' => written.push_str("&lt;"),
            '&' => written.push_str("&amp;"),
            _ if starts_link || r"\`*_[]>|#~$@".contains(c) => written.extend(['\\', c]),
            _ => written.push(c),
        }
    }
    written
}
