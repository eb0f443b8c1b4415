//! `.xlsx` and `.ods` workbooks, which are written here part by part.

use std::io::{Cursor, Write};

use itertools::Itertools;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{SMALL_BOARD, assert_bad_input, board, reading};

fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// The rows of `csv` between the tags `row`, with each cell as `write` has it.
fn xml_rows(csv: &str, row: &str, write: impl Fn(&str, bool) -> String) -> String {
    let cells =
        |line: &str| line.split(',').map(|it| write(it, it.parse::<f64>().is_ok())).join("");
    csv.lines().map(|line| format!("<{row}>{}</{row}>", cells(line))).join("")
}

/// A sheet whose name is in brackets is hidden.
fn is_hidden(name: &str) -> bool {
    name.starts_with('(')
}

fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    xlsx_with(sheets, "")
}

fn xlsx_with(sheets: &[(&str, &str)], calculation: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relations = |items: String| format!("<Relationships>{items}</Relationships>");
    let (mut parts, mut names, mut targets) = (Vec::new(), String::new(), String::new());
    for (id, (name, csv)) in sheets.iter().enumerate() {
        let state = if is_hidden(name) { "hidden" } else { "visible" };
        names += &format!(r#"<sheet name="{name}" state="{state}" sheetId="{id}" r:id="r{id}"/>"#);
        targets += &format!(
            r#"<Relationship Id="r{id}" Type="{RELATIONS}/worksheet" Target="worksheets/{id}.xml"/>"#
        );
        let rows = xml_rows(csv, "row", |cell, is_number| match is_number {
            true => format!("<c><v>{cell}</v></c>"),
            false if cell == "=" => r#"<c t="str"><f>""</f><v></v></c>"#.into(),
            false if let Some((formula, saved)) = cell.split_once('→') => {
                format!("<c><f>{formula}</f><v>{saved}</v></c>")
            }
            false if cell.starts_with('=') => format!("<c><f>{}</f><v/></c>", &cell[1..]),
            false => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
        });
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/worksheets/{id}.xml"), sheet));
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    let book = format!(
        r#"<workbook xmlns:r="{RELATIONS}"><sheets>{names}</sheets><calcPr {calculation}/></workbook>"#
    );
    parts.push(("_rels/.rels".into(), relations(root)));
    parts.push(("xl/workbook.xml".into(), book));
    parts.push(("xl/_rels/workbook.xml.rels".into(), relations(targets)));
    archive(&parts)
}

fn ods_of(tables: String) -> Vec<u8> {
    let hidden = r#"<style:style style:name="true"><style:table-properties table:display="false"/></style:style>"#;
    archive(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        (
            "content.xml".into(),
            format!("{hidden}<office:spreadsheet>{tables}</office:spreadsheet>"),
        ),
    ])
}

fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let table = |(name, csv): &(&str, &str)| {
        let rows = xml_rows(csv, "table:table-row", |cell, is_number| {
            let value = match is_number {
                true => format!(r#""float" office:value="{cell}""#),
                false if cell.starts_with('=') => {
                    let shown = if cell == "=" { "<text:p/>" } else { "" };
                    return format!(
                        r#"<table:table-cell table:formula="{cell}">{shown}</table:table-cell>"#
                    );
                }
                false => r#""string""#.into(),
            };
            format!(
                "<table:table-cell office:value-type={value}><text:p>{cell}</text:p></table:table-cell>"
            )
        });
        let style = is_hidden(name);
        format!(
            r#"<table:table table:name="{name}" table:style-name="{style}">{rows}</table:table>"#
        )
    };
    ods_of(sheets.iter().map(table).join(""))
}

#[test]
fn a_workbook_is_read_as_its_sheets_would_be() {
    for (name, book) in [("b.xlsx", xlsx as fn(&[_]) -> _), ("b.ods", ods)] {
        let whole = ("Board", "size,30\nfrom,to\n3,22\n27,1");
        let apart = [("Notes", "size,30"), ("Ladders", "from,to\n3,22"), ("Snakes", "27,1")];
        for sheets in [&[whole][..], &apart, &[("Snakes", whole.1)]] {
            let read = reading("snakes", name, book(sheets)).unwrap();
            assert_eq!(read, (SMALL_BOARD.into(), String::new()), "{name} {sheets:?}");
        }
        let (spelling, warnings) =
            reading("snakes", name, book(&[whole, ("Archive", "from,to\n5,8")])).unwrap();
        assert_eq!(spelling, SMALL_BOARD);
        assert!(warnings.contains("the sheet `Archive` is not used"), "{warnings}");
        assert_bad_input(
            board("snakes", name, &book(&[whole])[..200]),
            "not a readable .xlsx or .ods",
        );
    }
}

#[test]
fn a_hidden_sheet_gives_nothing() {
    for (name, book) in [("b.xlsx", xlsx as fn(&[_]) -> _), ("b.ods", ods)] {
        let whole = ("Board", "size,30\nfrom,to\n3,22\n27,1");
        for rows in ["from,to\n5,8", "players,4"] {
            let (spelling, warnings) =
                reading("snakes", name, book(&[("(A)", rows), whole])).unwrap();
            assert_eq!(spelling, SMALL_BOARD, "{name}");
            assert!(warnings.contains("`(A)` is not used, since it is hidden"), "{warnings}");
        }
        let all_hidden = book(&[("Cover", "Garden"), ("(A)", whole.1)]);
        assert_bad_input(board("snakes", name, all_hidden), "outside hidden sheets, no row");
    }
}

#[test]
fn two_boards_are_never_joined_and_no_part_of_one_is_left_out() {
    let (old, ladders) = (("Old", "from,to\n5,8"), ("Ladders", "size,30\n3,22"));
    let refused = board("snakes", "b.xlsx", xlsx(&[old, ladders, ("Snakes", "27,1")]));
    assert_bad_input(refused, "in the sheet `Ladders`, these jumps could add to those of `Old`");
    let read = board("snakes", "b.xlsx", xlsx(&[ladders, old, ("Snakes", "27,1")]));
    assert_eq!(read.unwrap(), SMALL_BOARD);
    for part in [("More", "square,turns\n9,1"), ("Miss a turn", "9,1")] {
        let refused = board("snakes", "b.xlsx", xlsx(&[old, part]));
        assert_bad_input(refused, "this table of `miss` would be left out");
    }
    let reversed = board("snakes", "b.xlsx", xlsx(&[ladders, ("Snakes", "1,27")]));
    assert_bad_input(reversed, "in the sheet `Snakes`, this snake goes up");
}

#[test]
fn a_formula_gives_0_only_if_it_was_calculated() {
    let read = |saved: &str, calculation| {
        let rows = format!("size,30\nfrom,to\n27,A3-27→{saved}");
        board("snakes", "b.xlsx", xlsx_with(&[("A", &rows)], calculation))
    };
    assert_eq!(read("0", "").unwrap(), "snakes-and-ladders:jumps=27-0,squares=30");
    for put_off in [r#"fullCalcOnLoad="1""#, r#"calcMode="manual""#] {
        assert_bad_input(read("0", put_off), "a formula in row 3 has not been calculated");
        assert_eq!(read("5", put_off).unwrap(), "snakes-and-ladders:jumps=27-5,squares=30");
    }
}

#[test]
fn a_formula_must_have_a_saved_value() {
    for (name, book) in [("b.xlsx", xlsx as fn(&[_]) -> _), ("b.ods", ods)] {
        let unsaved = book(&[("A", "from,to\n3,22\nsize,=5*6")]);
        assert_bad_input(
            board("snakes", name, unsaved),
            "a formula in row 3 has not been calculated",
        );
        // A bare `=` stands for a formula that gave an empty text.
        let empty = book(&[("A", "size,30\nfrom,to\n3,22\n27,1\n=,=")]);
        assert_eq!(board("snakes", name, empty).unwrap(), SMALL_BOARD);
    }
}

#[test]
fn a_small_workbook_that_unpacks_beyond_the_limits_is_refused() {
    let repeated = ods_of(
        r#"<table:table table:name="A"><table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>
        </table:table-row></table:table>"#
            .into(),
    );
    for bytes in [repeated, xlsx(&[("A", &"x".repeat(17 << 20))])] {
        assert!(bytes.len() < 1 << 20);
        assert_bad_input(board("snakes", "b.xlsx", bytes), "unpacked, it is beyond the limit");
    }
}
