//! A run of words, some of them code or stressed.

use serde::Serialize;

use crate::text::{listed, visible};

/// Words in one style.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Fragment {
    pub(super) style: Style,
    pub(super) words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Style {
    Plain,
    Code,
    Strong,
}

/// A sentence, a heading or a table's cell. Make one from a string, or with `text!`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Text(pub(super) Vec<Fragment>);

/// Joins strings, [`code`], [`strong`] and other texts: `text!["Played by ", code(bot), "."]`.
macro_rules! text {
    ($($part:expr),* $(,)?) => {
        $crate::document::Text::default()$(.and($part))*
    };
}
pub(crate) use text;

/// Something that users would type.
pub fn code(words: impl ToString) -> Text {
    Text::styled(Style::Code, &words.to_string())
}

/// Words that carry a verdict.
pub fn strong(words: impl ToString) -> Text {
    Text::styled(Style::Strong, &words.to_string())
}

impl Text {
    fn styled(style: Style, words: &str) -> Self {
        let fragment = Fragment { style, words: visible(words).into_owned() };
        Self(if words.is_empty() { Vec::new() } else { vec![fragment] })
    }

    /// A sentence of the product's own, in which backticks enclose code.
    pub fn ticked(sentence: &str) -> Self {
        let parts = sentence.split('`').zip([Style::Plain, Style::Code].into_iter().cycle());
        parts.fold(Self::default(), |text, (words, style)| text.and(Self::styled(style, words)))
    }

    /// `items` as a phrase: `a, b and c`.
    pub(crate) fn listing(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::some_of(items, usize::MAX)
    }

    /// The first `most` of them, with a count of the rest.
    pub(crate) fn some_of(items: impl IntoIterator<Item = impl Into<Self>>, most: usize) -> Self {
        listed::<Self>(items.into_iter().map(Into::into), most).fold(Self::default(), Self::and)
    }

    /// `items`, with `separator` between them.
    pub fn joined(items: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        items.into_iter().reduce(|all, item| all.and(separator).and(item)).unwrap_or_default()
    }

    /// This text, followed by `more`.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        for fragment in more.into().0 {
            match self.0.last_mut() {
                Some(last) if last.style == fragment.style => last.words.push_str(&fragment.words),
                _ => self.0.push(fragment),
            }
        }
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The words without their styles.
    pub(crate) fn words(&self) -> String {
        self.0.iter().map(|fragment| &*fragment.words).collect()
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::styled(Style::Plain, words)
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        words.as_str().into()
    }
}

impl<T: Into<Self>> From<Option<T>> for Text {
    fn from(text: Option<T>) -> Self {
        text.map(Into::into).unwrap_or_default()
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        words.as_str().into()
    }
}
