//! Commands that users can paste into a shell.

/// `words` as one line for a POSIX shell, each quoted only if it has to be.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = |word: &str| {
        // These mean nothing to a shell inside an argument, and variants are made of them.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,:/+=@".contains(c);
        if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
            return word.to_owned();
        }
        shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
    };
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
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
}
