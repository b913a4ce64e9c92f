//! Packs an unfinished index small enough to commit: `cargo run --example checkpoint FROM TO`.

use std::{env, error::Error, fs, path::Path};

use chess960_balance::Run;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, from, to] = &Vec::from_iter(env::args_os())[..] else {
        return Err("name a run folder, and the folder to pack it into".into());
    };
    let run = Run::open(from)?;
    run.pack(to)?;
    let locks = Path::new(to).join("locks");
    if locks.exists() {
        fs::remove_dir_all(locks)?;
    }
    println!("{}", run.unfinished_note()?.unwrap_or_else(|| "This run is finished.".into()));
    Ok(())
}
