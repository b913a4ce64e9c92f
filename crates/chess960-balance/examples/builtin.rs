//! Moves runs into and out of the built-in data. `docs/development.md` says how.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs::{self, File},
    io::{self, Cursor, Write},
    path::Path,
};

use chess960_balance::{BuiltinPart, Pair, Run, Sp};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data");
const USAGE: &str = "give `unpack PART FOLDER` or `pack PART FOLDER`";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, verb, name, folder] = &Vec::from_iter(env::args())[..] else {
        return Err(USAGE.into());
    };
    if (verb.as_str(), name.as_str()) == ("pack", "screen") {
        return replace_screen(Path::new(folder));
    }
    let part = BuiltinPart::ALL.iter().find(|part| part.to_string() == *name);
    let part =
        *part.ok_or("the parts are index, moves, replies, second-index, pairs and sample")?;
    match verb.as_str() {
        "unpack" => Ok(part.open()?.pack_whole(folder)?),
        "pack" => replace(part, &Run::open(folder)?),
        _ => Err(USAGE.into()),
    }
}

fn replace(part: BuiltinPart, run: &Run) -> Result<(), Box<dyn Error>> {
    let old = part.open()?;
    let is_alike = old.engine().fingerprint == run.engine().fingerprint
        && (old.kind(), old.options()) == (run.kind(), run.options());
    if !is_alike {
        return Err(format!("this part takes a run like {}", old.source()).into());
    }
    if !old.budgets().iter().all(|nodes| run.budgets().contains(nodes)) {
        return Err("published draws need the part's budgets: begin with `unpack`".into());
    }
    if let Some(note) = run.unfinished_note()? {
        return Err(note.into());
    }

    let packed = tempfile::tempdir()?;
    run.pack_whole(packed.path())?;
    let journal = fs::read_to_string(packed.path().join("journal/index.jsonl"))?;
    let data = Path::new(DATA).join(part.to_string());
    match part {
        BuiltinPart::Replies => fs::write(data.join("journal.zip"), zip_by_start(&journal)?)?,
        _ => fs::write(data.join("journal.jsonl.gz"), gzip(journal.as_bytes())?)?,
    }
    fs::write(data.join("manifest.json"), fs::read(packed.path().join("manifest.json"))?)?;
    println!("The part {part} is now {}", run.setting());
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
