//! What only a program of one's own can ask of the library.

use std::{error::Error, io};

use chess960_balance::{
    Budget, Compute, ErrorKind, IndexPlan, ValidationPlan, engines::Nodes, parse_sp_list,
    runs::Outcome,
};

fn small_index(folder: &std::path::Path, starts: &str) -> Result<Compute, Box<dyn Error>> {
    let compute = Compute::new().hash_mb(16).workers(1);
    IndexPlan::new().nodes(Budget::MIN).positions(parse_sp_list(starts)?).run(folder, &compute)?;
    Ok(compute)
}

#[test]
fn a_game_counts_against_the_limit_with_the_nodes_of_all_its_moves() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let compute = small_index(folder.path(), "0-1")?.max_nodes(Nodes::new(10_000));
    let plan = ValidationPlan::new().games(3).move_nodes(Budget::MIN);
    let Outcome::LimitReached(run) = plan.run(folder.path(), &compute)? else {
        panic!("all six were played")
    };
    assert_eq!(run.missing()?.games, 5);
    Ok(())
}

#[test]
fn only_a_failure_to_write_is_called_one() {
    let bare = chess960_balance::Error::from(io::Error::other("the pipe broke"));
    assert_eq!((bare.kind(), bare.to_string().as_str()), (ErrorKind::Io, "the pipe broke"));
    let written = bare.while_writing();
    assert_eq!(written.kind(), ErrorKind::Output);
    assert_eq!(written.to_string(), "cannot write the output: the pipe broke");
}
