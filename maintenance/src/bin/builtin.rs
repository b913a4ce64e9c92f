//! Moves runs into and out of the built-in data. `docs/development.md` says how.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use chess960_balance::{BuiltinPart, Pair, Run, Sp, engines::Reading};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use mbi_dataset::{Journal, Key, Record};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/chess960-balance/data");
const USAGE: &str = "give `unpack PART FOLDER` or `pack PART FOLDER`, and to rehearse on a copy \
    of the built-in data, the folder of that copy";

fn main() -> Result<(), Box<dyn Error>> {
    let args = Vec::from_iter(env::args().skip(1));
    let (verb, name, folder, data) = match &args[..] {
        [verb, name, folder] => (verb, name, Path::new(folder), Path::new(DATA)),
        [verb, name, folder, data] => (verb, name, Path::new(folder), Path::new(data)),
        _ => return Err(USAGE.into()),
    };
    if verb == "pack" && name == "screen" {
        return pack_screen(folder, data);
    }
    let part = BuiltinPart::ALL.iter().find(|part| part.to_string() == *name);
    let part = *part.ok_or(
        "the parts are index, moves, replies, second-index, pairs, sample and full-budget",
    )?;
    match verb.as_str() {
        "unpack" => unpack(part, data, folder),
        "pack" => pack(part, folder, data),
        _ => Err(USAGE.into()),
    }
}

/// Writes a part of `data` as a new run folder, from which its run can go on.
fn unpack(part: BuiltinPart, data: &Path, folder: &Path) -> Result<(), Box<dyn Error>> {
    let packed = data.join(part.to_string());
    let mut journal = Vec::new();
    for file in fs::read_dir(&packed)? {
        let path = file?.path();
        if path.extension().is_some_and(|ending| ending == "gz") {
            MultiGzDecoder::new(File::open(path)?).read_to_end(&mut journal)?;
        }
    }
    fs::create_dir(folder).map_err(|cause| format!("name a new folder: {cause}"))?;
    fs::create_dir(folder.join("journal"))?;
    fs::write(folder.join("journal/built-in.jsonl"), journal)?;
    fs::copy(packed.join("manifest.json"), folder.join("manifest.json"))?;
    Ok(())
}

/// The lines of a folder's records that `takes` picks, each once, in order and without raw lines.
fn lines_of(folder: &Path, takes: fn(&Key) -> bool) -> Result<String, Box<dyn Error>> {
    let journal = Journal::open(folder)?;
    let searches =
        journal.values(Reading::default()).map(|(pair, nodes, _)| Key::Search(pair, nodes));
    let mut records = Vec::new();
    for key in searches.chain(journal.other_keys()).filter(takes) {
        records.extend(journal.get(key)?.map(|record| match record {
            Record::Search { pair, search, .. } => Record::Search { pair, search, raw: Vec::new() },
            other => other,
        }));
    }
    let packed = tempfile::tempdir()?;
    fs::copy(folder.join("manifest.json"), packed.path().join("manifest.json"))?;
    Journal::write_named(packed.path(), "all.jsonl", records)?;
    Ok(fs::read_to_string(packed.path().join("journal/all.jsonl"))?)
}

/// Refuses a folder that may not take the place of the part that was unpacked into `current`.
fn check_replacement(
    part: BuiltinPart,
    current: &Path,
    folder: &Path,
) -> Result<(), Box<dyn Error>> {
    let old = Run::open(current)?;
    let new = Run::open(folder)?;
    let is_alike = old.engine().fingerprint == new.engine().fingerprint
        && old.kind() == new.kind()
        && old.options() == new.options();
    if !is_alike {
        let setting = format!("{} by {} with {}", old.kind(), old.engine().name, old.options());
        return Err(format!("this part takes {setting}").into());
    }
    // Published draws need the index's budgets, and each search at the full budget took minutes.
    if matches!(part, BuiltinPart::Index | BuiltinPart::FullBudget) {
        let searches = Journal::open(folder)?;
        for (start, nodes, _) in Journal::open(current)?.values(Reading::default()) {
            let key = Key::Search(start, nodes);
            if !searches.contains(key) {
                return Err(format!("this would lose {key}: begin with `unpack`").into());
            }
        }
    }
    // The index at the full budget takes days, so it is built in as far as it has come.
    match new.unfinished_note()? {
        Some(note) if part != BuiltinPart::FullBudget => Err(note.into()),
        _ => Ok(()),
    }
}

/// Replaces a part of `data` with the run in `folder`.
fn pack(part: BuiltinPart, folder: &Path, data: &Path) -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let current = scratch.path().join("current");
    unpack(part, data, &current)?;
    check_replacement(part, &current, folder)?;

    let data = data.join(part.to_string());
    let journal = lines_of(folder, |key| !matches!(key, Key::Game(..)))?;
    let games = lines_of(folder, |key| matches!(key, Key::Game(..)))?;
    match part {
        BuiltinPart::Index => fs::write(data.join("games.jsonl.gz"), gzip(games.as_bytes())?)?,
        _ if games.is_empty() => {}
        _ => return Err("only the index can have games built in".into()),
    }
    match part {
        BuiltinPart::Replies => pack_by_start(&journal, &data)?,
        _ => fs::write(data.join("journal.jsonl.gz"), gzip(journal.as_bytes())?)?,
    }
    fs::copy(folder.join("manifest.json"), data.join("manifest.json"))?;
    println!(
        "The part {part} now has {} records.",
        journal.lines().count() + games.lines().count()
    );
    Ok(())
}

/// Packs the blocks that `scripts/screen.sh` wrote, in the form that `src/run/screen.rs` describes.
fn pack_screen(blocks: &Path, data: &Path) -> Result<(), Box<dyn Error>> {
    let mut rows = BTreeMap::<Sp, Vec<i16>>::new();
    for block in fs::read_dir(blocks)? {
        for line in io::read_to_string(MultiGzDecoder::new(File::open(block?.path())?))?.lines() {
            let (white, values) = line.split_once(',').ok_or("a line of a block has no values")?;
            rows.insert(
                white.parse()?,
                values.split(',').map(str::parse).collect::<Result<_, _>>()?,
            );
        }
    }
    let whole = rows.values().filter(|row| row.len() == Sp::COUNT).count();
    if whole < Sp::COUNT {
        return Err(format!("the screen has only {whole} of White's 960 ranks").into());
    }
    let bytes = Vec::from_iter(rows.values().flatten().flat_map(|value| value.to_le_bytes()));
    Ok(fs::write(data.join("screen/values.bin"), bytes)?)
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(bytes)?;
    Ok(packed.finish()?)
}

/// Writes a journal with one gzip member for each of the 960 starts, and the list of their bounds.
fn pack_by_start(journal: &str, folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut by_start = vec![String::new(); Sp::COUNT];
    for line in journal.split_inclusive('\n') {
        let stored: serde_json::Value = serde_json::from_str(line)?;
        let pair = stored["record"]["analysis"]["pair"].as_str();
        let start: Pair = pair.ok_or("the replies take a folder with nothing else")?.parse()?;
        by_start[usize::from(start.white().number())] += line;
    }
    let mut packed = Vec::new();
    let mut offsets = String::from("0\n");
    for lines in by_start {
        packed.extend(gzip(lines.as_bytes())?);
        offsets += &format!("{}\n", packed.len());
    }
    fs::write(folder.join("journal.jsonl.gz"), packed)?;
    Ok(fs::write(folder.join("offsets.txt"), offsets)?)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use chess960_balance::{
        Budget, Compute, IndexPlan, engines::Nodes, merge, parse_sp_list, runs::Missing,
    };

    use super::*;

    type TestResult = Result<(), Box<dyn Error>>;

    #[test]
    fn each_part_unpacks_to_a_run_that_packs_to_the_same_lines() -> TestResult {
        let scratch = tempfile::tempdir()?;
        for &part in BuiltinPart::ALL {
            let folder = scratch.path().join(part.to_string());
            unpack(part, DATA.as_ref(), &folder)?;
            if part != BuiltinPart::FullBudget {
                assert_eq!(Run::open(&folder)?.missing()?, Missing::default(), "{part}");
            }
            let unpacked = fs::read_to_string(folder.join("journal/built-in.jsonl"))?;
            let packed = lines_of(&folder, |_| true)?;
            let is_same = BTreeSet::from_iter(packed.lines()) == unpacked.lines().collect();
            assert!(is_same, "{part}");
            assert!(unpack(part, DATA.as_ref(), &folder).is_err(), "a folder is never replaced");
        }
        Ok(())
    }

    /// Searches an index, and makes it a part of `data`.
    fn seed_part(
        part: BuiltinPart,
        plan: &IndexPlan,
        compute: &Compute,
        data: &Path,
    ) -> TestResult {
        let folder = tempfile::tempdir()?;
        plan.run(folder.path(), compute)?;
        let packed = data.join(part.to_string());
        fs::create_dir_all(&packed)?;
        let lines = lines_of(folder.path(), |_| true)?;
        fs::write(packed.join("journal.jsonl.gz"), gzip(lines.as_bytes())?)?;
        fs::copy(folder.path().join("manifest.json"), packed.join("manifest.json"))?;
        Ok(())
    }

    #[test]
    fn the_full_budget_grows_by_checkpoints_and_joins_the_index_with_no_search() -> TestResult {
        use BuiltinPart::{FullBudget, Index};

        let scratch = tempfile::tempdir()?;
        let path = |name: &str| scratch.path().join(name);
        let data = path("data");
        let compute = Compute::new().hash_mb(16).workers(1);
        let plan = |nodes, starts| -> Result<_, Box<dyn Error>> {
            Ok(IndexPlan::new().nodes(Budget::new(nodes)?).positions(parse_sp_list(starts)?))
        };
        seed_part(Index, &plan(1_000, "0-5")?, &compute, &data)?;
        seed_part(FullBudget, &plan(5_000, "0")?, &compute, &data)?;

        unpack(FullBudget, &data, &path("first"))?;
        let two_searches = compute.clone().max_nodes(Nodes::new(10_000));
        plan(5_000, "0-5")?.run(path("first"), &two_searches)?;
        pack(FullBudget, &path("first"), &data)?;
        let refusal = pack(Index, &path("first"), &data).unwrap_err();
        assert!(refusal.to_string().contains("would lose"), "{refusal}");

        unpack(FullBudget, &data, &path("second"))?;
        assert_eq!(Run::open(path("second"))?.missing()?.searches, 3);
        IndexPlan::new().run(path("second"), &compute)?;
        pack(FullBudget, &path("second"), &data)?;
        let refusal = pack(FullBudget, &path("first"), &data).unwrap_err();
        assert!(refusal.to_string().contains("would lose"), "{refusal}");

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
