//! Workbooks, with their dates, formulas, percentages and hidden parts.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

fn zipped(members: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook of `(name, state, cells)`, where each sheet has one column. A cell such as `=A1:5` is
/// a formula with its stored value.
fn xlsx(sheets: &[(&str, &str, &[&str])]) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let row = |cell: &&str| match cell.strip_prefix('=').and_then(|rest| rest.split_once(':')) {
        Some((formula, value)) => format!("<row><c><f>{formula}</f><v>{value}</v></c></row>"),
        None => format!(r#"<row><c t="inlineStr"><is><t>{cell}</t></is></c></row>"#),
    };
    let mut members = vec![("[Content_Types].xml".to_owned(), "<Types/>".to_owned())];
    let mut list = String::new();
    let mut links = String::new();
    for (id, (name, state, cells)) in sheets.iter().enumerate() {
        let part = format!("worksheets/{id}.xml");
        list += &format!(r#"<sheet name="{name}" state="{state}" r:id="r{id}"/>"#);
        links += &format!(r#"<Relationship Id="r{id}" Type="{TYPES}/worksheet" Target="{part}"/>"#);
        let rows: String = cells.iter().map(row).collect();
        members.push((
            format!("xl/{part}"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root =
        format!(r#"<Relationship Id="r" Type="{TYPES}/officeDocument" Target="xl/workbook.xml"/>"#);
    members.extend([
        ("_rels/.rels".to_owned(), format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml".to_owned(), format!("<workbook><sheets>{list}</sheets></workbook>")),
        (
            "xl/_rels/workbook.xml.rels".to_owned(),
            format!("<Relationships>{links}</Relationships>"),
        ),
    ]);
    zipped(&members)
}

/// An `.ods` file of one sheet, whose rows are
/// `(attributes, empty cells before the number, number)`.
fn ods(rows: &[(&str, usize, Option<u16>)]) -> Vec<u8> {
    let row = |(attributes, gap, number): &(&str, usize, Option<u16>)| {
        let value =
            number.map(|number| format!(r#"office:value-type="float" office:value="{number}""#));
        let cells = "<table:table-cell/>".repeat(*gap)
            + &format!("<table:table-cell {}/>", value.unwrap_or_default());
        format!("<table:table-row {attributes}>{cells}</table:table-row>")
    };
    let rows: String = rows.iter().map(row).collect();
    zipped(&[
        ("mimetype".to_owned(), "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml".to_owned(), "<manifest/>".to_owned()),
        (
            "content.xml".to_owned(),
            format!(r#"<table:table table:name="Used">{rows}</table:table>"#),
        ),
    ])
}

fn list(bytes: &[u8]) -> (Vec<Sp>, String) {
    let list = read_bytes(StartList::of_positions, bytes, "").unwrap();
    (list.starts.iter().map(|pair| pair.white()).collect(), list.notes.join("\n"))
}

fn assert_refuses<T: Debug>(reader: Reader<T>, bytes: &[u8], words: &str) {
    let message = read_bytes(reader, bytes, "").unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn formulas_count_only_once_they_are_calculated() {
    let stored_as_zero = include_bytes!("../files/uncalculated-formulas.xlsx");
    assert_refuses(read_positions, stored_as_zero, "recalculate it, and save it again");
    let bare = xlsx(&[("Used", "visible", &["SP", "518", "=A2+16:"])]);
    assert_refuses(read_positions, &bare, "has no value");
    let calculated = xlsx(&[("Used", "visible", &["SP", "=1-1:0", "=519-1:518"])]);
    assert_eq!(list(&calculated).0, positions(&[0, 518]));
}

#[test]
fn a_first_pair_that_became_a_date_is_refused() {
    let bytes = include_bytes!("../files/first-pair-as-date.xlsx");
    assert_refuses(source_of_pairs, bytes, "line 2: 2026-05-12 is a date");
}

#[test]
fn cells_that_show_percentages_are_no_evaluations() {
    let bytes = include_bytes!("../files/percent-cells.xlsx");
    assert_eq!(read_bytes(read_values, bytes, "").unwrap().values()[0], (pair(0, 0), 50.7));
    assert_refuses(read_centipawns, bytes, "holds percentages");
}

#[test]
fn hidden_rows_are_read_and_noted() {
    let (starts, notes) = list(include_bytes!("../files/filtered-rows.xlsx"));
    assert_eq!(starts, positions(&[518, 80, 284, 226, 742]));
    assert!(notes.contains("hides or filters out 3 rows"), "{notes}");

    let (starts, notes) =
        list(&ods(&[("", 0, Some(518)), (r#"table:visibility="filter""#, 0, Some(80))]));
    assert_eq!(starts, positions(&[518, 80]));
    assert!(notes.contains("hides or filters out 1 row,"), "{notes}");
}

#[test]
fn a_stray_cell_far_away_takes_no_memory() {
    assert_eq!(list(include_bytes!("../files/stray-cell.xlsx")).0, positions(&[518, 80, 226]));
    let gap = (r#"table:number-rows-repeated="1000000""#, 0, None);
    assert_refuses(
        read_positions,
        &ods(&[("", 0, Some(518)), gap, ("", 77, Some(1))]),
        "stray cell",
    );
}

#[test]
fn the_one_sheet_of_starts_is_read_and_the_others_are_named() {
    let used = ("Used", "visible", &["SP", "518", "80"][..]);
    for other in [
        ("Old", "hidden", &["SP", "5"][..]),
        ("Read me", "visible", &["Write a start like this:", "RNBQKBNR"]),
        ("Cover", "visible", &["Club championship 2026"]),
    ] {
        let (starts, notes) = list(&xlsx(&[other, used]));
        assert_eq!(starts, positions(&[518, 80]));
        assert!(notes.contains(&format!("sheet {:?} is not read", other.0)), "{notes}");
    }
    let two = xlsx(&[used, ("More", "visible", &["SP", "5"])]);
    assert_refuses(read_positions, &two, "several sheets");
}
