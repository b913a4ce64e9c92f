//! Moves runs into and out of the built-in data. `docs/development.md` has the steps.
//!
//! Each *part* of the built-in data, such as the index or the replies, is one run. `unpack` writes
//! a part as an ordinary run folder, and `pack` replaces the part with such a folder.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use chess960_balance::{BuiltinPart, Run, Sp, engines::Reading};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use mbi_dataset::{Journal, Key, Record};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/chess960-balance/data");
const USAGE: &str = "usage: builtin pack|unpack PART FOLDER [DATA], where DATA is a copy of the \
    built-in data to rehearse on";

fn main() -> Result {
    let args: Vec<String> = env::args().skip(1).collect();
    let (command, part_name, folder, data) = match args.as_slice() {
        [command, part, folder] => (command, part, Path::new(folder), Path::new(DATA)),
        [command, part, folder, data] => (command, part, Path::new(folder), Path::new(data)),
        _ => return Err(USAGE.into()),
    };

    // The screen is a grid of values and not a run, so it is no `BuiltinPart`.
    if command == "pack" && part_name == "screen" {
        return pack_screen(folder, data);
    }
    let part = parse_part(part_name)?;
    match command.as_str() {
        "unpack" => unpack(part, data, folder),
        "pack" => pack(part, folder, data),
        _ => Err(USAGE.into()),
    }
}

fn parse_part(name: &str) -> Result<BuiltinPart> {
    match BuiltinPart::ALL.iter().find(|part| part.to_string() == name) {
        Some(part) => Ok(*part),
        None => Err("the parts are index, moves, replies, second-index, pairs, sample and \
            full-budget"
            .into()),
    }
}

/// Writes a part of `data` as a new run folder, in which its run can be resumed.
fn unpack(part: BuiltinPart, data: &Path, folder: &Path) -> Result {
    let part_folder = data.join(part.to_string());
    let mut journal = Vec::new();
    for entry in fs::read_dir(&part_folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "gz") {
            MultiGzDecoder::new(File::open(path)?).read_to_end(&mut journal)?;
        }
    }

    fs::create_dir(folder)
        .map_err(|cause| format!("the folder to unpack into must be new: {cause}"))?;
    fs::create_dir(folder.join("journal"))?;
    fs::write(folder.join("journal/built-in.jsonl"), journal)?;
    fs::copy(part_folder.join("manifest.json"), folder.join("manifest.json"))?;
    Ok(())
}

/// One line of a journal file, with its line end, and the key of its record.
struct JournalLine {
    key: Key,
    text: String,
}

impl JournalLine {
    /// Returns the number of White's back rank in the record, or 0 if it is of no single position.
    fn white_number(&self) -> usize {
        match self.key {
            Key::Search(pair, _) | Key::Analysis(pair, _) => pair.white().number().into(),
            _ => 0,
        }
    }
}

/// Returns the journal lines of the records in `folder`.
///
/// Each record appears once, in a fixed order, and without the engine's raw output.
fn journal_lines(folder: &Path) -> Result<Vec<JournalLine>> {
    let journal = Journal::open(folder)?;
    let search_keys =
        journal.values(Reading::default()).map(|(pair, nodes, _)| Key::Search(pair, nodes));
    let mut records = Vec::new();
    for key in search_keys.chain(journal.non_search_keys()) {
        records.extend(journal.get(key)?.map(without_raw_output));
    }
    let keys: Vec<Key> = records.iter().map(Record::key).collect();

    // Only a journal can give records their checksums, so they go through a scratch folder.
    let scratch = tempfile::tempdir()?;
    fs::copy(folder.join("manifest.json"), scratch.path().join("manifest.json"))?;
    Journal::write_file(scratch.path(), "all.jsonl", records)?;
    let file = fs::read_to_string(scratch.path().join("journal/all.jsonl"))?;
    let lines = keys.into_iter().zip(file.split_inclusive('\n'));
    Ok(lines.map(|(key, text)| JournalLine { key, text: text.into() }).collect())
}

fn without_raw_output(record: Record) -> Record {
    match record {
        Record::Search { pair, search, .. } => Record::Search { pair, search, raw: Vec::new() },
        other => other,
    }
}

/// Checks that the run in `new_folder` may replace `part`, which is unpacked in `old_folder`.
fn check_replacement(part: BuiltinPart, old_folder: &Path, new_folder: &Path) -> Result {
    let old = Run::open(old_folder)?;
    let new = Run::open(new_folder)?;
    let has_same_setting = old.engine().fingerprint == new.engine().fingerprint
        && old.kind() == new.kind()
        && old.options() == new.options();
    if !has_same_setting {
        let setting = format!("{} by {} with {}", old.kind(), old.engine().name, old.options());
        return Err(format!("this part takes {setting}").into());
    }

    // Published draws need every budget of the index, and each search at the full budget took
    // minutes.
    if matches!(part, BuiltinPart::Index | BuiltinPart::FullBudget) {
        check_no_search_is_lost(old_folder, new_folder)?;
    }

    // The index at the full budget takes days, so it is built in as far as it has come.
    if let Some(note) = new.unfinished_note()?
        && part != BuiltinPart::FullBudget
    {
        return Err(note.into());
    }
    Ok(())
}

fn check_no_search_is_lost(old_folder: &Path, new_folder: &Path) -> Result {
    let new_journal = Journal::open(new_folder)?;
    for (start, nodes, _) in Journal::open(old_folder)?.values(Reading::default()) {
        let key = Key::Search(start, nodes);
        if !new_journal.contains(key) {
            return Err(format!("this would lose {key}: begin with `unpack`").into());
        }
    }
    Ok(())
}

/// Replaces a part of `data` with the run in `folder`.
fn pack(part: BuiltinPart, folder: &Path, data: &Path) -> Result {
    let scratch = tempfile::tempdir()?;
    let old_folder = scratch.path().join("current");
    unpack(part, data, &old_folder)?;
    check_replacement(part, &old_folder, folder)?;

    let part_folder = data.join(part.to_string());
    let (games, others): (Vec<_>, Vec<_>) =
        journal_lines(folder)?.into_iter().partition(|line| matches!(line.key, Key::Game(..)));
    if part == BuiltinPart::Index {
        fs::write(part_folder.join("games.jsonl.gz"), gzip(&games)?)?;
    } else if !games.is_empty() {
        return Err("only the index can have games built in".into());
    }

    write_blocks(part, &others, &part_folder)?;
    fs::copy(folder.join("manifest.json"), part_folder.join("manifest.json"))?;

    let records = games.len() + others.len();
    println!("The part {part} now has {records} records.");
    Ok(())
}

/// Packs the blocks that `scripts/screen.sh` wrote as a grid of little-endian `i16`, with a row for
/// each of White's back ranks and a column for each of Black's.
///
/// A line of a block holds White's number and then the 960 values of that row.
fn pack_screen(blocks_folder: &Path, data: &Path) -> Result {
    let mut rows = BTreeMap::<Sp, Vec<i16>>::new();
    for entry in fs::read_dir(blocks_folder)? {
        let block = io::read_to_string(MultiGzDecoder::new(File::open(entry?.path())?))?;
        for line in block.lines() {
            let (white, values) = line.split_once(',').ok_or("a line of a block has no values")?;
            let white: Sp = white.parse()?;
            let values: std::result::Result<Vec<i16>, _> =
                values.split(',').map(str::parse).collect();
            rows.insert(white, values?);
        }
    }

    let complete_rows = rows.values().filter(|row| row.len() == Sp::COUNT).count();
    if complete_rows < Sp::COUNT {
        return Err(format!("the screen has only {complete_rows} of White's 960 back ranks").into());
    }
    let bytes: Vec<u8> = rows.values().flatten().flat_map(|value| value.to_le_bytes()).collect();
    fs::write(data.join("screen/values.bin"), bytes)?;
    Ok(())
}

fn gzip<'a>(lines: impl IntoIterator<Item = &'a JournalLine>) -> Result<Vec<u8>> {
    let text: String = lines.into_iter().map(|line| line.text.as_str()).collect();
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes())?;
    Ok(encoder.finish()?)
}

/// Returns how many of White's back ranks share one block of a part's journal. It divides 960.
///
/// A look-up unpacks one block, but small blocks compress badly. So only the parts whose records
/// look-ups read are split.
fn ranks_per_block(part: BuiltinPart) -> usize {
    match part {
        BuiltinPart::Replies => 1,
        BuiltinPart::Moves | BuiltinPart::Pairs => 40,
        _ => Sp::COUNT,
    }
}

/// Writes a part's journal as a series of blocks, each a gzip member, and their byte offsets.
fn write_blocks(part: BuiltinPart, lines: &[JournalLine], folder: &Path) -> Result {
    let has_only_analyses = lines.iter().all(|line| matches!(line.key, Key::Analysis(..)));
    if part == BuiltinPart::Replies && !has_only_analyses {
        return Err("the folder of the replies must hold no other records".into());
    }

    let ranks_per_block = ranks_per_block(part);
    let mut blocks = vec![Vec::new(); Sp::COUNT / ranks_per_block];
    for line in lines {
        blocks[line.white_number() / ranks_per_block].push(line);
    }

    let mut packed = Vec::new();
    let mut offsets = String::from("0\n");
    for block in blocks {
        packed.extend(gzip(block)?);
        offsets += &format!("{}\n", packed.len());
    }
    fs::write(folder.join("journal.jsonl.gz"), packed)?;
    fs::write(folder.join("offsets.txt"), offsets)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use chess960_balance::{
        Budget, Compute, IndexPlan, engines::Nodes, merge, parse_sp_list, runs::Missing,
    };

    use super::*;

    #[test]
    fn each_part_unpacks_to_a_run_that_packs_to_the_same_lines() -> Result {
        let scratch = tempfile::tempdir()?;
        for &part in BuiltinPart::ALL {
            let folder = scratch.path().join(part.to_string());
            unpack(part, DATA.as_ref(), &folder)?;
            if part != BuiltinPart::FullBudget {
                assert_eq!(Run::open(&folder)?.missing()?, Missing::default(), "{part}");
            }
            let unpacked = fs::read_to_string(folder.join("journal/built-in.jsonl"))?;
            let packed = journal_lines(&folder)?;
            let packed_lines: BTreeSet<&str> = packed.iter().map(|line| &*line.text).collect();
            let unpacked_lines: BTreeSet<&str> = unpacked.split_inclusive('\n').collect();
            // A failing `assert_eq!` would print megabytes.
            assert!(packed_lines == unpacked_lines, "{part}");
            assert!(unpack(part, DATA.as_ref(), &folder).is_err(), "a folder is never replaced");
        }
        Ok(())
    }

    #[test]
    fn the_replies_take_no_other_records() -> Result {
        let folder = tempfile::tempdir()?;
        let key = Key::Search(Sp::CLASSICAL.into(), Budget::new(1_000)?);
        let lines = [JournalLine { key, text: String::new() }];
        let refusal = write_blocks(BuiltinPart::Replies, &lines, folder.path()).unwrap_err();
        assert!(refusal.to_string().contains("no other records"), "{refusal}");
        assert_eq!(fs::read_dir(folder.path())?.count(), 0);
        Ok(())
    }

    /// Searches the index of `plan`, and stores it in `data` as a new part.
    fn create_part(part: BuiltinPart, plan: &IndexPlan, compute: &Compute, data: &Path) -> Result {
        let folder = tempfile::tempdir()?;
        plan.run(folder.path(), compute)?;
        let packed = data.join(part.to_string());
        fs::create_dir_all(&packed)?;
        write_blocks(part, &journal_lines(folder.path())?, &packed)?;
        fs::copy(folder.path().join("manifest.json"), packed.join("manifest.json"))?;
        Ok(())
    }

    #[test]
    fn the_full_budget_grows_by_checkpoints_and_joins_the_index_with_no_search() -> Result {
        use BuiltinPart::{FullBudget, Index};

        let scratch = tempfile::tempdir()?;
        let path = |name: &str| scratch.path().join(name);
        let data = path("data");
        let compute = Compute::new().hash_mb(16).workers(1);
        let plan = |nodes, starts| -> Result<_> {
            Ok(IndexPlan::new().nodes(Budget::new(nodes)?).positions(parse_sp_list(starts)?))
        };
        create_part(Index, &plan(1_000, "0-5")?, &compute, &data)?;
        create_part(FullBudget, &plan(5_000, "0")?, &compute, &data)?;

        // An unfinished run can be packed as the full budget, but cannot replace the index.
        unpack(FullBudget, &data, &path("first"))?;
        let two_searches = compute.clone().max_nodes(Nodes::new(10_000));
        plan(5_000, "0-5")?.run(path("first"), &two_searches)?;
        pack(FullBudget, &path("first"), &data)?;
        let refusal = pack(Index, &path("first"), &data).unwrap_err();
        assert!(refusal.to_string().contains("would lose"), "{refusal}");

        // The run resumes from that checkpoint, and the checkpoint cannot replace the finished run.
        unpack(FullBudget, &data, &path("second"))?;
        assert_eq!(Run::open(path("second"))?.missing()?.searches, 3);
        IndexPlan::new().run(path("second"), &compute)?;
        pack(FullBudget, &path("second"), &data)?;
        let refusal = pack(FullBudget, &path("first"), &data).unwrap_err();
        assert!(refusal.to_string().contains("would lose"), "{refusal}");

        // Merging makes the finished run a second budget of the index.
        unpack(Index, &data, &path("index"))?;
        merge(path("index"), &[path("second")])?;
        pack(Index, &path("index"), &data)?;
        unpack(Index, &data, &path("joined"))?;
        let joined = Run::open(path("joined"))?;
        assert_eq!(joined.missing()?, Missing::default());
        assert_eq!(joined.budgets(), [Budget::new(1_000)?, Budget::new(5_000)?]);
        Ok(())
    }
}
