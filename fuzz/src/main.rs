//! Fuzzes our parsers. No input may make one of them panic, hang or contradict itself.
//!
//! The variable `FUZZ_TARGET` picks the parser, and `run.sh` builds and starts this program.

#![no_main]

use std::{env, fs, io, path::Path, sync::LazyLock};

use chess960_balance::{
    Budget, Filter, Ladder, Opening, Pair, Run, Sp,
    engines::{Nodes, Reading, Shard},
    pairs::DrawRate,
    parse_sp_list,
    starts::format_sp_list,
    tables::{Format, ReadOptions},
};

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match env::var("FUZZ_TARGET").as_deref() {
    Ok("engine-lines") => engine_lines,
    Ok("positions") => positions,
    Ok("tables") => tables,
    Ok("journal") => journal,
    Ok("manifest") => manifest,
    _ => panic!("set FUZZ_TARGET to engine-lines, positions, tables, journal or manifest"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

/// Reads the bytes as an engine's output during one search.
fn engine_lines(bytes: &[u8]) {
    let search = mbi_uci::read_transcript(&String::from_utf8_lossy(bytes), Budget::MIN);
    assert!(search.iterations().iter().all(|iteration| iteration.nodes < Budget::MIN.get()));
    assert!(search.value(Reading::Published).is_none_or(|cp| cp.checked_abs().is_some()));
}

/// Parses the bytes as each kind of typed argument, and checks that what parses survives a round
/// trip.
fn positions(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    if let Ok(pair) = text.parse::<Sp>().map(Pair::from).or_else(|_| text.parse()) {
        assert_eq!(pair.fen().parse(), Ok(pair));
    }
    if let Ok(starts) = parse_sp_list(text) {
        assert_eq!(parse_sp_list(&format_sp_list(&starts)), Ok(starts));
    }
    if let Ok(nodes) = text.parse::<Nodes>() {
        assert_eq!(nodes.to_string().parse(), Ok(nodes));
    }
    if let Ok(opening) = Opening::after(Sp::CLASSICAL.into(), text) {
        let reparsed = Opening::after(opening.start(), &opening.played().to_string()).unwrap();
        assert_eq!(reparsed.played(), opening.played());
    }
    if let Ok(rate) = text.parse::<DrawRate>() {
        assert_eq!(rate.to_string().parse(), Ok(rate));
    }
    let _ = (text.parse::<Ladder>(), text.parse::<Shard>());
}

/// Reads the bytes as a user's file, in each way that a command may read one.
fn tables(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let options = ReadOptions::default();
    fs::write(&file, bytes).unwrap();
    if let Ok(list) = mbi_import::StartList::of_pairs(file.path(), &options) {
        assert!(list.lone_ranks.iter().all(|sp| list.starts.contains(&Pair::from(*sp))));
    }
    let _ = mbi_import::read_source(file.path(), &options, mbi_import::StartKind::Positions);
    if let Ok(table) = mbi_import::read_values(file.path(), &options) {
        assert!(table.values().iter().all(|(_, value)| value.is_finite()));
        let _ = table.centipawns();
    }
}

/// Opens a run with a fuzzed journal. The first byte picks the fixture that gives the manifest.
///
/// The other bytes are journal lines. A line without a checksum gets one here, because the fuzzer
/// could never guess it.
fn journal(bytes: &[u8]) {
    let Some((fixture_byte, lines)) = bytes.split_first() else { return };
    let with_checksum = |body: &[u8]| match body.starts_with(br#"{"crc32""#) {
        true => [body, b"\n"].concat(),
        false => {
            let prefix = format!(r#"{{"crc32":"{:08x}","record":"#, crc32fast::hash(body));
            [prefix.as_bytes(), body, b"}\n"].concat()
        }
    };
    let lines: Vec<u8> = lines.split(|byte| *byte == b'\n').flat_map(with_checksum).collect();
    read_all(&fs::read(fixture(*fixture_byte).join("manifest.json")).unwrap(), &lines);
}

/// Opens a run with a fuzzed manifest. The first byte picks the fixture that gives the journal.
fn manifest(bytes: &[u8]) {
    let Some((fixture_byte, manifest)) = bytes.split_first() else { return };
    let files = fs::read_dir(fixture(*fixture_byte).join("journal")).unwrap();
    read_all(
        manifest,
        &Vec::from_iter(files.flat_map(|file| fs::read(file.unwrap().path()).unwrap())),
    );
}

/// Returns the folder of one of the three fixture runs.
fn fixture(fixture_byte: u8) -> std::path::PathBuf {
    let kind = ["index", "pairs", "hunt"][usize::from(fixture_byte) % 3];
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/format-2").join(kind)
}

/// Writes a run folder and, if the run opens, reads it in every way. Errors are fine, but panics
/// are not.
fn read_all(manifest: &[u8], journal: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("manifest.json"), manifest).unwrap();
    fs::create_dir(folder.path().join("journal")).unwrap();
    fs::write(folder.path().join("journal/all.jsonl"), journal).unwrap();
    let Ok(run) = Run::open(folder.path()) else { return };
    for format in [Format::Json, Format::Epd, Format::Pgn, Format::Raw] {
        let _ = run.export(format, &Filter::new(), &mut io::sink());
    }
    let _ = (run.source(), run.finds(), run.values().map(|values| values.convergence()));
    let _ = (run.validation(100), run.unfinished_note());
}
