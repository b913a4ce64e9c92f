//! What only a program of one's own can ask of the library.

use std::{error::Error, fs};

use chess960_balance::{
    Budget, BuiltinPart, Compute, ErrorKind, IndexPlan, Nodes, Outcome, Run, ValidationPlan,
    parse_sp_list,
};

fn small_index(folder: &std::path::Path, starts: &str) -> Result<Compute, Box<dyn Error>> {
    let compute = Compute::new().hash_mb(16).workers(1);
    IndexPlan::new().nodes(Budget::MIN).positions(parse_sp_list(starts)?).run(folder, &compute)?;
    Ok(compute)
}

#[test]
fn a_pack_holds_every_budget_resumes_and_replaces_only_a_pack() -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let [own, other, packed] = ["own", "other", "packed"].map(|name| scratch.path().join(name));
    let compute = small_index(&own, "0-3")?;
    Run::open(&own)?.pack(&packed)?;
    let deeper = IndexPlan::new().nodes(Budget::new(2_000)?);
    deeper.deepen(&own, &compute.clone().shard("1/2".parse::<chess960_balance::Shard>()?))?;
    let run = Run::open(&own)?;
    run.pack(&packed)?;
    assert_eq!(Run::open(&packed)?.index()?.rows(), run.index()?.rows());
    assert_eq!(Run::open(&packed)?.missing()?.searches, 2);
    deeper.deepen(&packed, &compute)?;
    assert_eq!(Run::open(&packed)?.missing()?.searches, 0);

    small_index(&other, "518")?;
    for taken in [other, packed] {
        let manifest = fs::read(taken.join("manifest.json"))?;
        assert_eq!(run.pack(&taken).unwrap_err().kind(), ErrorKind::PartOfARun);
        assert_eq!(fs::read(taken.join("manifest.json"))?, manifest);
    }
    Ok(())
}

#[test]
fn a_whole_pack_keeps_games_and_hunts() -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let [own, packed, hunt] = ["own", "packed", "hunt"].map(|name| scratch.path().join(name));
    let compute = small_index(&own, "0-1")?;
    ValidationPlan::new().games(1).move_nodes(Budget::MIN).run(&own, &compute)?;
    Run::open(&own)?.pack_whole(&packed)?;
    assert_eq!(Run::open(&packed)?.validation(100)?.map(|found| found.games), Some(2));

    let pairs = BuiltinPart::Pairs.open()?;
    pairs.pack_whole(&hunt)?;
    assert_eq!(Run::open(&hunt)?.finds()?, pairs.finds()?);
    Ok(())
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
