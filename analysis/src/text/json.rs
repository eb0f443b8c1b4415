//! The envelope of every JSON document that a command prints or stores.

use serde::Serialize;

/// The version of the shape of every JSON document.
const JSON_FORMAT: u32 = 1;

/// `body`, which must serialise to an object, as one JSON document with its `format`.
pub fn json_document(body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Document<'a, T> {
        format: u32,
        #[serde(flatten)]
        body: &'a T,
    }
    let json = serde_json::to_string_pretty(&Document { format: JSON_FORMAT, body });
    json.expect("a document is an object, with strings for keys") + "\n"
}
