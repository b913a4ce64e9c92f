//! Moves runs into and out of the built-in data. `docs/development.md` says how.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs::{self, File},
    io::{self, Cursor, Read, Write},
    path::Path,
};

use chess960_balance::{BuiltinPart, Pair, Reading, Run, Sp};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use mbi_dataset::{Journal, Key, Record};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/chess960-balance/data");
const USAGE: &str = "give `unpack PART FOLDER` or `pack PART FOLDER`";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, verb, name, folder] = &Vec::from_iter(env::args())[..] else {
        return Err(USAGE.into());
    };
    if (verb.as_str(), name.as_str()) == ("pack", "screen") {
        return replace_screen(Path::new(folder));
    }
    let part = BuiltinPart::ALL.iter().find(|part| part.to_string() == *name);
    let part = *part.ok_or(
        "the parts are index, moves, replies, second-index, pairs, sample and full-budget",
    )?;
    match verb.as_str() {
        "unpack" => unpack(part, Path::new(folder)),
        "pack" => replace(part, Path::new(folder)),
        _ => Err(USAGE.into()),
    }
}

/// Writes a part as a new run folder, from which its run can go on.
fn unpack(part: BuiltinPart, folder: &Path) -> Result<(), Box<dyn Error>> {
    let (data, mut journal) = (Path::new(DATA).join(part.to_string()), Vec::new());
    for file in fs::read_dir(&data)? {
        let path = file?.path();
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("gz") => _ = GzDecoder::new(File::open(path)?).read_to_end(&mut journal)?,
            Some("zip") => {
                let mut archive = ZipArchive::new(File::open(path)?)?;
                for place in 0..archive.len() {
                    archive.by_index(place)?.read_to_end(&mut journal)?;
                }
            }
            _ => {}
        }
    }
    fs::create_dir(folder).map_err(|cause| format!("name a new folder: {cause}"))?;
    fs::create_dir(folder.join("journal"))?;
    fs::write(folder.join("journal/built-in.jsonl"), journal)?;
    Ok(fs::copy(data.join("manifest.json"), folder.join("manifest.json")).map(drop)?)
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

fn replace(part: BuiltinPart, folder: &Path) -> Result<(), Box<dyn Error>> {
    let (old, run) = (part.open()?, Run::open(folder)?);
    let is_alike = old.engine().fingerprint == run.engine().fingerprint
        && (old.kind(), old.options()) == (run.kind(), run.options());
    if !is_alike {
        return Err(format!("this part takes a run like {}", old.source()).into());
    }
    let keeps_budgets = old.budgets().iter().all(|nodes| run.budgets().contains(nodes));
    if part == BuiltinPart::Index && !keeps_budgets {
        return Err("published draws need the index's budgets: begin with `unpack`".into());
    }
    if let Some(note) = run.unfinished_note()? {
        return Err(note.into());
    }

    let data = Path::new(DATA).join(part.to_string());
    let journal = lines_of(folder, |key| !matches!(key, Key::Game(..)))?;
    let games = lines_of(folder, |key| matches!(key, Key::Game(..)))?;
    match part {
        BuiltinPart::Index => fs::write(data.join("games.jsonl.gz"), gzip(games.as_bytes())?)?,
        _ if games.is_empty() => {}
        _ => return Err("only the index can have games built in".into()),
    }
    match part {
        BuiltinPart::Replies => fs::write(data.join("journal.zip"), zip_by_start(&journal)?)?,
        _ => fs::write(data.join("journal.jsonl.gz"), gzip(journal.as_bytes())?)?,
    }
    fs::copy(folder.join("manifest.json"), data.join("manifest.json"))?;
    println!("The part {part} is now {}", run.source());
    Ok(())
}

/// Packs the blocks that `scripts/screen.sh` wrote, in the form that `src/run/screen.rs` describes.
fn replace_screen(blocks: &Path) -> Result<(), Box<dyn Error>> {
    let mut rows = BTreeMap::<Sp, Vec<i16>>::new();
    for block in fs::read_dir(blocks)? {
        for line in io::read_to_string(GzDecoder::new(File::open(block?.path())?))?.lines() {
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
    let bytes = |which: usize| rows.values().flatten().map(move |value| value.to_le_bytes()[which]);
    let packed = gzip(&Vec::from_iter(bytes(0).chain(bytes(1))))?;
    Ok(fs::write(Path::new(DATA).join("screen/values.gz"), packed)?)
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(bytes)?;
    Ok(packed.finish()?)
}

/// An archive with one file for each of the 960 starts, which holds the lines of its records.
fn zip_by_start(journal: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut files = vec![String::new(); Sp::COUNT];
    for line in journal.split_inclusive('\n') {
        let stored: serde_json::Value = serde_json::from_str(line)?;
        let pair = stored["record"]["analysis"]["pair"].as_str();
        let start: Pair = pair.ok_or("the replies take a folder with nothing else")?.parse()?;
        files[usize::from(start.white().number())] += line;
    }
    let mut packed = ZipWriter::new(Cursor::new(Vec::new()));
    for (sp, lines) in Sp::all().zip(files) {
        let options = SimpleFileOptions::default().compression_level(Some(9));
        packed.start_file(format!("{sp}.jsonl"), options)?;
        packed.write_all(lines.as_bytes())?;
    }
    Ok(packed.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use chess960_balance::Missing;

    use super::*;

    #[test]
    fn each_part_unpacks_to_a_finished_run_that_packs_to_the_same_lines()
    -> Result<(), Box<dyn Error>> {
        let scratch = tempfile::tempdir()?;
        for part in BuiltinPart::ALL {
            let folder = scratch.path().join(part.to_string());
            unpack(*part, &folder)?;
            assert_eq!(Run::open(&folder)?.missing()?, Missing::default(), "{part}");
            let sorted = |lines: String| {
                BTreeMap::from_iter(lines.lines().map(|line| (line.to_owned(), ())))
            };
            let unpacked = fs::read_to_string(folder.join("journal/built-in.jsonl"))?;
            assert!(sorted(lines_of(&folder, |_| true)?) == sorted(unpacked), "{part}");
            assert!(unpack(*part, &folder).is_err(), "a folder is never written over");
        }
        Ok(())
    }
}
