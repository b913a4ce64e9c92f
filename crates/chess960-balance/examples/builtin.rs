//! Moves runs into and out of the built-in data. `docs/builtin.md` says how.

use std::{env, error::Error, fs, io::Write, path::Path};

use chess960_balance::{BuiltinPart, Run};
use flate2::{Compression, write::GzEncoder};

const USAGE: &str = "give `unpack PART FOLDER` or `pack PART FOLDER`";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, verb, name, folder] = &Vec::from_iter(env::args())[..] else {
        return Err(USAGE.into());
    };
    let part = BuiltinPart::ALL.iter().find(|part| part.to_string() == *name);
    let part = *part.ok_or("the parts are index, moves, second-index and pairs")?;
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
    // Every reader would be warned of it, and the moves are the one part that is of use unfinished.
    if let Some(note) = run.unfinished_note()?.filter(|_| part != BuiltinPart::Moves) {
        return Err(note.into());
    }

    let packed = tempfile::tempdir()?;
    run.pack_whole(packed.path())?;
    let mut journal = GzEncoder::new(Vec::new(), Compression::best());
    journal.write_all(&fs::read(packed.path().join("journal/index.jsonl"))?)?;
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(part.to_string());
    fs::write(data.join("journal.jsonl.gz"), journal.finish()?)?;
    fs::write(data.join("manifest.json"), fs::read(packed.path().join("manifest.json"))?)?;
    println!("The part {part} is now {}", run.setting());
    Ok(())
}
