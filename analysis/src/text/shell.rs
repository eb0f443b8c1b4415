//! Commands that users can paste into a shell.

use super::visible::is_hidden;

/// `words` as one line for a POSIX shell, with nothing hidden, and each quoted only if it has to be.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    // These mean nothing to a shell inside an argument, and variants are made of them.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,:/+=@".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        word.to_owned()
    } else if word.contains(is_hidden) {
        // A page cannot show such a character as it is, and not every shell knows `$'\n'`.
        format!("\"$(printf %b '{}')\"", word.chars().map(escaped).collect::<String>())
    } else {
        shlex::try_quote(word).unwrap_or_default().into_owned()
    }
}

/// `c` for `printf %b`, between single quotes. Within double ones, some shells expand a `!` even there.
fn escaped(c: char) -> String {
    match c {
        '\n' | '\r' | '\t' | '\\' => c.escape_default().collect(),
        _ if is_hidden(c) || matches!(c, '\'' | '!') => {
            c.to_string().bytes().map(|byte| format!("\\0{byte:03o}")).collect()
        }
        _ => c.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_back_the_same_words() {
        let words =
            ["run", "nim:piles=3+4,last=wins", "", "a b", "$(x); `y`", "it's", "шашки", "*"];
        let line = command_line(words);
        assert!(line.starts_with("run nim:piles=3+4,last=wins '' 'a b' "), "{line}");
        assert_eq!(shlex::split(&line).unwrap(), words);
    }

    #[cfg(unix)]
    #[test]
    fn line_breaks_and_other_hidden_characters_reach_the_program() {
        let words = ["[Event \"it's\"]\r\n1. 11-15!\t$x `y`", "-\\n\n%s", "ж\u{202e}\u{1b}7"];
        let line = command_line(["printf", "%s|"].into_iter().chain(words));
        assert!(!line.contains(is_hidden), "{line}");
        let ran = std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
        assert_eq!(String::from_utf8(ran.stdout).unwrap(), words.join("|") + "|");
    }
}
