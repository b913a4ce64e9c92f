//! Looks a start up in the built-in data, with no engine: `cargo run --example look_up RNBKQBNR`.

use chess960_balance::{Error, Sp, Start};

fn main() -> Result<(), Error> {
    let sp = match std::env::args().nth(1) {
        Some(text) => text.parse()?,
        None => Sp::CLASSICAL,
    };

    let start = Start::of(sp);
    println!("{}", start.sentence());
    println!("Its MBI is {}, from {}.", start.mbi(), start.provenance());
    println!("The best line is {}.", start.best_line());
    Ok(())
}
