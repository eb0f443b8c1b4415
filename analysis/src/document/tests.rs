use super::*;
use crate::chart::{Axis, Chart, Forest, Plot};
use crate::text::Unit;

const AWKWARD: &str = "- <script>alert(\"x\")</script> a|b `c` [d](http://e) Шашки\n\u{7}";

fn chart(name: &str) -> Chart {
    let axis = Axis::new(AWKWARD, Unit::Percent);
    let forest =
        Forest { axis, rows: Vec::new(), reference: None, tolerance: None, verdicts: None };
    Chart::new(name, AWKWARD, Plot::Forest(forest))
}

fn rendered(section: Section) -> Rendered {
    Document { title: AWKWARD.into(), subtitle: AWKWARD.into(), sections: vec![section] }.render()
}

#[test]
fn users_text_stays_text_in_every_block() {
    let mut section = Section::new(AWKWARD);
    section.subheading(AWKWARD);
    section.paragraph(text![AWKWARD, code(AWKWARD), " ", strong(AWKWARD)]);
    section.warning(AWKWARD);
    section.list([AWKWARD]);
    let mut table = Table::new(&[AWKWARD], &[AWKWARD]);
    table.row([AWKWARD.into(), code("a|`b")]);
    section.table(table);
    section.chart(chart(AWKWARD), AWKWARD);
    section.command(["echo", AWKWARD, "```"]);
    let files = rendered(section);

    let html = files.html;
    assert!(html.contains("<li>- &lt;script&gt;alert(&quot;x&quot;)"), "{html}");
    assert!(!html.contains("<script") && !html.contains("\"x\"") && !html.contains('\u{7}'));

    let markdown = files.markdown;
    let plain =
        r#"- &lt;script\>alert("x")&lt;/script\> a\|b \`c\` \[d\](http\://e) Шашки\\n\\u{7}"#;
    assert!(markdown.contains(&format!("\n- \\{plain}\n")), "{markdown}");
    assert!(markdown.contains(&format!("\n| {plain} | `` a\\|`b `` |\n")), "{markdown}");
    assert!(markdown.contains("\n````sh\necho "), "{markdown}");
}

#[test]
fn chart_files_get_safe_and_distinct_names() {
    let mut section = Section::new("Charts");
    for name in ["../Nim: 3+4", "nim-3-4", "Шашки", "", "NUL"] {
        section.chart(chart(name), "");
    }
    let files = rendered(section);
    let stems: Vec<_> =
        files.charts.iter().filter_map(|(name, _)| name.strip_suffix(".svg")).collect();
    let names = ["nim-3-4", "nim-3-4-2", "chart", "chart-2", "chart-nul"];
    assert_eq!(stems, names);
}

#[test]
fn a_column_of_nothing_is_left_out() {
    let mut table = Table::new(&["Seat"], &["Exact", "Score"]);
    table.row(["1", "", "50%"]);
    let mut section = Section::new("Scores");
    section.table(table);
    let markdown = rendered(section).markdown;
    assert!(markdown.ends_with("| Seat | Score |\n|---|--:|\n| 1 | 50% |\n"), "{markdown}");
}

#[test]
fn a_table_gives_way_to_a_narrow_terminal_and_says_what_it_left_out() {
    let at = |width| {
        let table = Table::default()
            .words("Game", ["mill", "ludo"])
            .words("Bots", ["random", "random"])
            .shared()
            .figures("Advantage (% points)", ["+1.5 (-0.5 to +3.5)", "+3 (+1 to +5)"])
            .figures("Mean turns", ["162", "197"])
            .figures("Exact mean turns", [None, Some("197.254")])
            .spare();
        let mut section = Section::default();
        section.table(table);
        Document::from(vec![section]).terminal(width)
    };
    let wide = "\
Game  Bots    Advantage (% points)  Mean turns  Exact mean turns
mill  random   +1.5 (-0.5 to +3.5)         162
ludo  random         +3 (+1 to +5)         197           197.254
";
    let narrow = "                Advantage   Mean
Game           (% points)  turns
mill  +1.5 (-0.5 to +3.5)    162
ludo        +3 (+1 to +5)    197
In every row, bots: random.
A wider terminal, or --json, adds: exact
mean turns.
";
    assert_eq!([at(80), at(40)], [wide, narrow]);
}
