//! Writes the tables and books of the open data into a folder, as `make data` does for `data/`.
//! `data/datapackage.json` describes their columns.

use std::{env, error::Error, fs, path::Path};

use chess960_balance::{
    Budget, BuiltinPart, Estimates, Filter, MovesPlan, Run, Sp, draws::PgnVariant, moves::Lines,
    tables::Format,
};
use serde::Serialize;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The lowest consensus in the book of fair starts, which so holds about the fairer half.
const FAIR_BOOK_MIN_CONSENSUS: u8 = 50;
// The book of unbalanced pairs is a draw from those in which one side is about a pawn better.
const UNBALANCED_BOOK_MIN_EDGE: u32 = 80;
const UNBALANCED_BOOK_MAX_EDGE: u32 = 120;
const UNBALANCED_BOOK_SIZE: usize = 5000;
const UNBALANCED_BOOK_SEED: &str = "Book 1";

/// A row of `starts.csv`.
#[derive(Serialize)]
struct StartRow {
    sp: Sp,
    setup: String,
    consensus: Option<u8>,
    consensus_low: Option<u8>,
    consensus_high: Option<u8>,
    consensus_cp: Option<f64>,
    mbi: Option<u8>,
    eval_cp: Option<i32>,
    nodes: Option<Budget>,
    best_move_san: Option<String>,
    sentence: String,
    fen: String,
}

/// A row of `even-pairs.csv`.
#[derive(Serialize)]
struct EvenPairRow {
    white_sp: Sp,
    black_sp: Sp,
    white_setup: String,
    black_setup: String,
    eval_cp: Option<i32>,
    nodes: Option<Budget>,
    fen: String,
}

/// A row of `moves.csv`.
#[derive(Serialize)]
struct FirstMoveRow {
    sp: Sp,
    first_move: String,
    eval_cp: Option<i32>,
    good: bool,
    best_reply: String,
    reply_cp: Option<i32>,
    reply_nodes: Budget,
}

fn main() -> Result {
    let folder = env::args_os().nth(1).ok_or("give the folder to write into")?;
    write_all(Path::new(&folder))
}

fn write_all(folder: &Path) -> Result {
    fs::create_dir_all(folder.join("books"))?;

    let starts = Run::builtin()?;
    write_starts(&starts, &folder.join("starts.csv"))?;
    write_moves(&starts, &folder.join("moves.csv"))?;
    let fairer_half = Filter::new().min_consensus(FAIR_BOOK_MIN_CONSENSUS);
    write_book(&starts, &fairer_half, &folder.join("books/fair_FRC.epd"))?;

    let pairs = BuiltinPart::Pairs.open()?;
    write_even_pairs(&pairs, &folder.join("even-pairs.csv"))?;
    write_book(&pairs, &Filter::new(), &folder.join("books/even_DFRC.epd"))?;

    let estimates = Estimates::builtin()?;
    write_table(estimates.ranks(), &folder.join("ranks.csv"))?;
    estimates.write_grid(&mut fs::File::create(folder.join("estimates.csv.gz"))?)?;
    write_unbalanced_book(estimates, &folder.join("books/unbalanced_DFRC.epd"))
}

fn write_table(rows: impl IntoIterator<Item = impl Serialize>, file: &Path) -> Result {
    let mut table = csv::Writer::from_path(file)?;
    for row in rows {
        table.serialize(row)?;
    }
    table.flush()?;
    Ok(())
}

fn write_book(run: &Run, filter: &Filter, file: &Path) -> Result {
    run.values()?.export_to(Format::Epd, PgnVariant::default(), filter, file)?;
    Ok(())
}

fn write_unbalanced_book(estimates: &'static Estimates, file: &Path) -> Result {
    let filter =
        Filter::new().min_edge(UNBALANCED_BOOK_MIN_EDGE).max_edge(UNBALANCED_BOOK_MAX_EDGE);
    let candidates = estimates.draw_list(&filter)?;
    candidates.handout(UNBALANCED_BOOK_SIZE, UNBALANCED_BOOK_SEED)?.write_to(file)?;
    Ok(())
}

fn write_starts(run: &Run, file: &Path) -> Result {
    let index = run.index()?;
    let rows = index.rows().iter().map(|row| StartRow {
        sp: row.sp,
        setup: row.setup.clone(),
        consensus: row.consensus,
        consensus_low: row.consensus_low,
        consensus_high: row.consensus_high,
        consensus_cp: row.consensus_cp,
        mbi: row.mbi,
        eval_cp: row.eval_cp,
        nodes: row.nodes,
        best_move_san: row.best_move.as_ref().map(ToString::to_string),
        sentence: index.sentence(row),
        fen: row.fen.clone(),
    });
    write_table(rows, file)
}

/// Writes every legal first move of every start, with Black's best reply.
fn write_moves(run: &Run, file: &Path) -> Result {
    // The analyses of the replies come in the order of the starts, and every start has some.
    let analyses = MovesPlan::new().replies(true).results(&BuiltinPart::Replies.open()?)?;
    let analyses_by_start = analyses.chunk_by(|left, right| left.pair == right.pair);

    let mut rows = Vec::new();
    for (sp, start_analyses) in Sp::all().zip(analyses_by_start) {
        let first_moves = run.moves(&sp.into(), Some(Lines::ALL))?.ok_or("a start has no moves")?;
        for first_move in first_moves.moves {
            let replies = start_analyses
                .iter()
                .find(|analysis| analysis.after.moves()[0] == first_move.first)
                .ok_or("a move has no replies")?;
            let best_reply = &replies.moves[0];
            rows.push(FirstMoveRow {
                sp,
                first_move: first_move.first.to_string(),
                eval_cp: first_move.eval_cp,
                good: first_move.good,
                best_reply: best_reply.first.to_string(),
                reply_cp: best_reply.eval_cp,
                reply_nodes: best_reply.nodes,
            });
        }
    }
    write_table(rows, file)
}

fn write_even_pairs(run: &Run, file: &Path) -> Result {
    let mut even_pairs = run.finds()?.pairs;
    even_pairs.sort_by_key(|row| row.pair());
    let rows = even_pairs.into_iter().map(|row| EvenPairRow {
        white_sp: row.white_sp,
        black_sp: row.black_sp,
        white_setup: row.white_setup,
        black_setup: row.black_setup,
        eval_cp: row.eval_cp,
        nodes: row.nodes,
        fen: row.fen,
    });
    write_table(rows, file)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;

    use super::*;

    const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data");

    fn read(folder: impl AsRef<Path>, file: &str) -> String {
        fs::read_to_string(folder.as_ref().join(file)).unwrap()
    }

    /// Returns the entries of `datapackage.json`, one for each file.
    fn resources() -> Vec<Value> {
        let package: Value = serde_json::from_str(&read(DATA, "datapackage.json")).unwrap();
        package["resources"].as_array().unwrap().clone()
    }

    fn path_of(resource: &Value) -> String {
        resource["path"].as_str().unwrap().into()
    }

    fn file_names(folder: &Path) -> impl Iterator<Item = String> + use<> {
        let entries = fs::read_dir(folder).unwrap();
        entries.map(|entry| entry.unwrap().file_name().display().to_string())
    }

    /// Returns the paths of all tables and books, relative to `folder`.
    fn tables_and_books(folder: &Path) -> BTreeSet<String> {
        let tables = file_names(folder).filter(|name| name.contains(".csv"));
        let books = file_names(&folder.join("books")).map(|name| format!("books/{name}"));
        tables.chain(books).collect()
    }

    #[test]
    fn the_open_data_is_up_to_date_with_the_built_in_data() {
        let fresh = tempfile::tempdir().unwrap();
        write_all(fresh.path()).unwrap();
        let files = tables_and_books(fresh.path());
        assert_eq!(files, tables_and_books(DATA.as_ref()));
        for file in files {
            let fresh_bytes = fs::read(fresh.path().join(&file)).unwrap();
            let stored_bytes = fs::read(Path::new(DATA).join(&file)).unwrap();
            assert!(fresh_bytes == stored_bytes, "{file} is stale: run `make data`");
        }
    }

    #[test]
    fn the_package_describes_every_file_and_column() {
        let resources = resources();
        assert_eq!(tables_and_books(DATA.as_ref()), resources.iter().map(path_of).collect());
        for table in resources.iter().filter(|resource| resource["schema"].is_object()) {
            let fields = table["schema"]["fields"].as_array().unwrap();
            assert!(fields.iter().all(|field| field["description"].is_string()));
            let names: Vec<&str> =
                fields.iter().map(|field| field["name"].as_str().unwrap()).collect();
            assert_eq!(read(DATA, &path_of(table)).lines().next(), Some(names.join(",").as_str()));
        }
    }
}
