//! Writes the tables and books of the open data into a folder, as `make data` does for `data/`.
//! `data/datapackage.json` describes their columns.

use std::{env, error::Error, fs, path::Path};

use chess960_balance::{
    Budget, BuiltinPart, Estimates, Filter, MovesPlan, Run, Sp, draws::PgnVariant, moves::Lines,
    tables::Format,
};
use serde::Serialize;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

#[derive(Serialize)]
struct Start {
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

#[derive(Serialize)]
struct EvenPair {
    white_sp: Sp,
    black_sp: Sp,
    white_setup: String,
    black_setup: String,
    eval_cp: Option<i32>,
    nodes: Option<Budget>,
    fen: String,
}

#[derive(Serialize)]
struct FirstMove {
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
    let fairer_half = Filter::new().min_consensus(50);
    starts.values()?.export_to(
        Format::Epd,
        PgnVariant::default(),
        &fairer_half,
        folder.join("books/fair_FRC.epd"),
    )?;

    let pairs = BuiltinPart::Pairs.open()?;
    write_even_pairs(&pairs, &folder.join("even-pairs.csv"))?;
    pairs.values()?.export_to(
        Format::Epd,
        PgnVariant::default(),
        &Filter::new(),
        folder.join("books/even_DFRC.epd"),
    )?;

    let estimates = Estimates::builtin()?;
    write_table(estimates.ranks(), &folder.join("ranks.csv"))?;
    estimates.write_grid(&mut fs::File::create(folder.join("estimates.csv.gz"))?)?;
    let about_a_pawn = estimates.draw_list(&Filter::new().min_edge(80).max_edge(120))?;
    about_a_pawn.handout(5000, "Book 1")?.write_to(folder.join("books/unbalanced_DFRC.epd"))?;
    Ok(())
}

fn write_table(rows: impl IntoIterator<Item = impl Serialize>, file: &Path) -> Result {
    let mut table = csv::Writer::from_path(file)?;
    rows.into_iter().try_for_each(|row| table.serialize(row))?;
    Ok(table.flush()?)
}

fn write_starts(run: &Run, file: &Path) -> Result {
    let mut table = csv::Writer::from_path(file)?;
    let index = run.index()?;
    for row in index.rows() {
        table.serialize(Start {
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
        })?;
    }
    Ok(table.flush()?)
}

fn write_moves(run: &Run, file: &Path) -> Result {
    let replies = MovesPlan::new().replies(true).results(&BuiltinPart::Replies.open()?)?;
    let mut rows = Vec::new();
    for (sp, of_start) in Sp::all().zip(replies.chunk_by(|one, next| one.pair == next.pair)) {
        for first in run.moves(&sp.into(), Some(Lines::ALL))?.ok_or("a start has no moves")?.moves {
            let answer = of_start.iter().find(|found| found.after.moves()[0] == first.first);
            let reply = &answer.ok_or("a move has no replies")?.moves[0];
            rows.push(FirstMove {
                sp,
                first_move: first.first.to_string(),
                eval_cp: first.eval_cp,
                good: first.good,
                best_reply: reply.first.to_string(),
                reply_cp: reply.eval_cp,
                reply_nodes: reply.nodes,
            });
        }
    }
    write_table(rows, file)
}

fn write_even_pairs(run: &Run, file: &Path) -> Result {
    let mut rows = run.finds()?.pairs;
    rows.sort_by_key(|row| row.pair());
    let even = rows.into_iter().map(|row| EvenPair {
        white_sp: row.white_sp,
        black_sp: row.black_sp,
        white_setup: row.white_setup,
        black_setup: row.black_setup,
        eval_cp: row.eval_cp,
        nodes: row.nodes,
        fen: row.fen,
    });
    write_table(even, file)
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

    fn resources() -> Vec<Value> {
        let package: Value = serde_json::from_str(&read(DATA, "datapackage.json")).unwrap();
        package["resources"].as_array().unwrap().clone()
    }

    fn path_of(resource: &Value) -> String {
        resource["path"].as_str().unwrap().into()
    }

    fn tables_and_books(folder: &Path) -> BTreeSet<String> {
        let files = |inner: &'static str| {
            let entries = fs::read_dir(folder.join(inner)).unwrap();
            entries.map(move |entry| format!("{inner}{}", entry.unwrap().file_name().display()))
        };
        files("").filter(|name| name.contains(".csv")).chain(files("books/")).collect()
    }

    #[test]
    fn the_open_data_is_that_of_the_built_in_data() {
        let fresh = tempfile::tempdir().unwrap();
        write_all(fresh.path()).unwrap();
        let files = tables_and_books(fresh.path());
        assert_eq!(files, tables_and_books(DATA.as_ref()));
        for file in files {
            let [new, old] =
                [fresh.path(), DATA.as_ref()].map(|folder| fs::read(folder.join(&file)).unwrap());
            assert!(new == old, "{file} is stale: run `make data`");
        }
    }

    #[test]
    fn the_package_describes_every_file_and_column() {
        let resources = resources();
        assert_eq!(tables_and_books(DATA.as_ref()), resources.iter().map(path_of).collect());
        for table in resources.iter().filter(|resource| resource["schema"].is_object()) {
            let fields = table["schema"]["fields"].as_array().unwrap();
            assert!(fields.iter().all(|field| field["description"].is_string()));
            let names = Vec::from_iter(fields.iter().map(|field| field["name"].as_str().unwrap()));
            assert_eq!(read(DATA, &path_of(table)).lines().next(), Some(names.join(",").as_str()));
        }
    }
}
