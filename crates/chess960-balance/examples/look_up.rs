//! Looks a start up in the built-in data, with no engine: `cargo run --example look_up RNBKQBNR`.

use chess960_balance::{Error, Sp, Start};

fn main() -> Result<(), Error> {
    let sp = std::env::args().nth(1).map_or(Ok(Sp::CLASSICAL), |text| text.parse())?;
    let start = Start::of(sp);
    println!("{}", start.sentence());
    println!("Its MBI is {}, from {}.", start.mbi(), start.provenance());
    println!("The best line is {}.", start.best_line());
    Ok(())
}
