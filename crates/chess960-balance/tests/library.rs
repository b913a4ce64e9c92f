//! Tests of library behaviour that the two programs cannot reach.

use std::{error::Error, io, path::Path};

use chess960_balance::{
    Budget, Compute, ErrorKind, IndexPlan, ValidationPlan, engines::Nodes, parse_sp_list,
    runs::Outcome,
};

/// Searches `starts` into `folder` at the smallest budget, and returns the settings that it used.
fn run_small_index(folder: &Path, starts: &str) -> Result<Compute, Box<dyn Error>> {
    let compute = Compute::new().hash_mb(16).workers(1);
    IndexPlan::new().nodes(Budget::MIN).positions(parse_sp_list(starts)?).run(folder, &compute)?;
    Ok(compute)
}

#[test]
fn a_game_counts_against_the_limit_with_the_nodes_of_all_its_moves() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let compute = run_small_index(folder.path(), "0-1")?.max_nodes(Nodes::new(10_000));
    let plan = ValidationPlan::new().games(3).move_nodes(Budget::MIN);

    // Two starts with three games each are planned, and the first game uses up the limit.
    let Outcome::LimitReached(run) = plan.run(folder.path(), &compute)? else {
        panic!("all six were played")
    };
    assert_eq!(run.missing()?.games, 5);
    Ok(())
}

#[test]
fn an_io_error_is_called_a_write_failure_only_while_writing() {
    let io_error = chess960_balance::Error::from(io::Error::other("the pipe broke"));
    assert_eq!(io_error.kind(), ErrorKind::Io);
    assert_eq!(io_error.to_string(), "the pipe broke");

    let write_error = io_error.while_writing();
    assert_eq!(write_error.kind(), ErrorKind::Output);
    assert_eq!(write_error.to_string(), "cannot write the output: the pipe broke");
}
