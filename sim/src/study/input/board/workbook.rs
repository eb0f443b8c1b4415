//! An `.xlsx` or `.ods` workbook as sheets of cells, within the limit on size when it is unpacked.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use ludometer_rules::board::Row;
use ludometer_rules::text::grouped;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::sheet::Sheet;
use crate::study::input::MAX_FILE_BYTES;

/// The most cells, empty ones included, from each sheet's corner to its last row and column in use.
const MAX_CELLS: u64 = 1 << 20;

type Archive<'b> = ZipArchive<Cursor<&'b [u8]>>;

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    let mut sheets = Sheets::default();
    if let Ok(content) = archive.by_name("content.xml") {
        check_cells(&io::read_to_string(content).map_err(damaged)?)?;
        let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
        for tab in book.sheets_metadata().to_vec() {
            let range = book.worksheet_range(&tab.name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            sheets.begin(tab);
            for (row, column, value) in range.used_cells() {
                sheets.add(top + row as u32, left + column as u32, value)?;
            }
        }
    } else {
        let is_unworked = awaits_calculation(&mut archive)?;
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let tabs = book.sheets_metadata().to_vec();
        for tab in tabs.into_iter().filter(|it| it.typ == SheetType::WorkSheet) {
            let mut cells = book.worksheet_cells_reader(&tab.name).map_err(damaged)?;
            let is_shown = tab.visible == SheetVisible::Visible;
            sheets.begin(tab);
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                let ((row, column), value) = (cell.pos, Data::from(cell.value));
                let is_unsaved = value == Data::Empty || is_unworked && value == Data::Float(0.0);
                if cell.formula.is_some() && is_unsaved && is_shown {
                    return Err(uncalculated(u64::from(row) + 1));
                }
                sheets.add(row, column, &value)?;
            }
        }
    }
    Ok(sheets.finish())
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("it is not a readable .xlsx or .ods workbook ({cause}); save it again, or as CSV")
}

/// Whether an `.xlsx` file leaves its formulas to be worked out. XlsxWriter, and so pandas, then
/// saves 0 for each.
fn awaits_calculation(archive: &mut Archive<'_>) -> Result<bool, String> {
    const MARKS: [&str; 3] =
        [r#"fullCalcOnLoad="1""#, r#"fullCalcOnLoad="true""#, r#"calcMode="manual""#];
    let Ok(book) = archive.by_name("xl/workbook.xml") else { return Ok(false) };
    let book = io::read_to_string(book).map_err(damaged)?;
    Ok(MARKS.iter().any(|mark| book.contains(mark)))
}

fn uncalculated(row: u64) -> String {
    format!(
        "a formula in row {row} has not been calculated; write its number, or have a spreadsheet \
         program recalculate the workbook and save it"
    )
}

fn too_large() -> String {
    format!(
        "unpacked, it is beyond the limit of {} MiB or {} cells; copy the board into a new workbook",
        MAX_FILE_BYTES >> 20,
        grouped(MAX_CELLS)
    )
}

/// Unpacks it all, since the sizes that an archive declares may be false.
fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<(), String> {
    let mut room = MAX_FILE_BYTES;
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let size = io::copy(&mut file, &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// Refuses the cells of an `.ods` file that would be read wrongly, or not at all. It may repeat a cell
/// or a row a million times in a few bytes, and all are read at once.
fn check_cells(content: &str) -> Result<(), String> {
    let repeats = |element: &BytesStart<'_>, name: &str| {
        let attribute = element.try_get_attribute(name).ok().flatten();
        attribute.and_then(|it| it.value.parse::<u32>().ok()).map_or(1, u64::from)
    };
    let mut reader = quick_xml::Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut cells, mut bytes, mut rows, mut height, mut columns, mut width) =
        (0_u64, 0_u64, 0, 1, 0, 0);
    loop {
        let element = match reader.read_event().map_err(damaged)? {
            Event::Start(element) => element,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match element.local_name().as_ref() {
            "table" => (rows, width) = (0, 0),
            "table-row" => {
                height = repeats(&element, "table:number-rows-repeated");
                (rows, columns) = (rows + height, 0);
            }
            "table-cell" | "covered-table-cell" => {
                let length = repeats(&element, "table:number-columns-repeated");
                let inside = reader.read_to_end(element.name()).map_err(damaged)?;
                columns += length;
                let has = |key| element.try_get_attribute(key).is_ok_and(|it| it.is_some());
                if has("table:formula") && !has("office:value-type") && inside.is_empty() {
                    return Err(uncalculated(rows));
                }
                let is_layout = |key: &str| key.starts_with("table:") && key != "table:formula";
                if element.attributes().flatten().any(|it| !is_layout(it.key.as_ref())) {
                    let (copies, size) = (length.saturating_mul(height), inside.end - inside.start);
                    width = width.max(columns);
                    cells = cells.saturating_add(copies);
                    bytes =
                        bytes.saturating_add(copies.saturating_mul(size + element.len() as u64));
                    if cells.max(rows.saturating_mul(width)) > MAX_CELLS
                        || bytes > 4 * MAX_FILE_BYTES
                    {
                        return Err(too_large());
                    }
                }
            }
            _ => {}
        }
    }
}

/// The sheets so far, each with its rows by number.
#[derive(Default)]
struct Sheets {
    sheets: Vec<(calamine::Sheet, BTreeMap<u32, Vec<String>>)>,
    cells: u64,
    bytes: u64,
}

impl Sheets {
    fn begin(&mut self, tab: calamine::Sheet) {
        self.sheets.push((tab, BTreeMap::new()));
    }

    fn add(&mut self, row: u32, column: u32, value: &Data) -> Result<(), String> {
        let text = match value {
            // A spreadsheet makes a date of `3-22`, and its serial number is no square.
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
                format!("<date {value}>")
            }
            _ => value.to_string().trim().to_owned(),
        };
        let Some((_, rows)) = self.sheets.last_mut().filter(|_| !text.is_empty()) else {
            return Ok(());
        };
        let (cells, column) = (rows.entry(row).or_default(), column as usize);
        self.cells += (column + 1).saturating_sub(cells.len()) as u64;
        self.bytes += text.len() as u64;
        if self.cells > MAX_CELLS || self.bytes > MAX_FILE_BYTES {
            return Err(too_large());
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }

    fn finish(self) -> Vec<Sheet> {
        let sheets = self.sheets.into_iter().map(|(tab, rows)| {
            let rows = rows.into_iter().map(|(row, cells)| Row { line: row as usize + 1, cells });
            let is_hidden = tab.visible != SheetVisible::Visible;
            Sheet { name: Some(tab.name), rows: rows.collect(), is_hidden }
        });
        sheets.collect()
    }
}
