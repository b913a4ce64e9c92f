//! Moves runs into and out of the built-in data. `docs/builtin.md` says how.

use std::{
    env,
    error::Error,
    fs,
    io::{Cursor, Write},
    path::Path,
};

use chess960_balance::{BuiltinPart, Pair, Run, Sp};
use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

const USAGE: &str = "give `unpack PART FOLDER` or `pack PART FOLDER`";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, verb, name, folder] = &Vec::from_iter(env::args())[..] else {
        return Err(USAGE.into());
    };
    let part = BuiltinPart::ALL.iter().find(|part| part.to_string() == *name);
    let part = *part.ok_or("the parts are index, moves, replies, second-index and pairs")?;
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
    // Every reader would be warned of an unfinished run. Only rated moves are of use unfinished.
    let must_be_whole = !matches!(part, BuiltinPart::Moves | BuiltinPart::Replies);
    if let Some(note) = run.unfinished_note()?.filter(|_| must_be_whole) {
        return Err(note.into());
    }

    let packed = tempfile::tempdir()?;
    run.pack_whole(packed.path())?;
    let journal = fs::read_to_string(packed.path().join("journal/index.jsonl"))?;
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(part.to_string());
    match part {
        BuiltinPart::Replies => fs::write(data.join("journal.zip"), zip_by_start(&journal)?)?,
        _ => fs::write(data.join("journal.jsonl.gz"), gzip(&journal)?)?,
    }
    fs::write(data.join("manifest.json"), fs::read(packed.path().join("manifest.json"))?)?;
    println!("The part {part} is now {}", run.setting());
    Ok(())
}

fn gzip(journal: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(journal.as_bytes())?;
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
