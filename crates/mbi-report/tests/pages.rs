//! The pages as text. `tests/browser` at the workspace's root tests them in use.

use mbi_positions::{Pair, Sp, Space};
use mbi_records::{Budget, Ending, Game, GameResult, GameSpec, Line, Reading, Score};
use mbi_report::{
    About, Bands, Consensus, Convergence, ExploredPair, IndexReport, PairsReport, RatedPair,
    ReportError, ReportFile, Stage, Start, ValidatedStart, Validation,
};

const BUDGET: Budget = Budget::of(1_000_000);

fn about() -> About {
    About::new("Engine", "abc", Reading::Published)
}

fn index() -> IndexReport {
    IndexReport::new(about(), BUDGET, "distance from zero")
}

fn pairs() -> PairsReport {
    PairsReport::new(about(), Space::Full.size(), BUDGET, Bands::new([("even", 10)], "large"))
        .with_stages([Stage::new(0, BUDGET, "verified")])
}

fn line(score: Score, pv: &str) -> Line {
    let mut line = Line::new(20, score, 900_000);
    line.pv = pv.into();
    line
}

fn valued(number: u16, cp: i32) -> Start {
    Start::new(Sp::new(number).unwrap()).with_line(line(Score::Cp(cp), ""))
}

fn pair() -> Pair {
    "518/534".parse().unwrap()
}

fn playout(moves: &[(&str, Option<Score>)]) -> (Pair, Game) {
    let spec = GameSpec::Playout { move_nodes: BUDGET, plies: 2 };
    let moves = moves.iter().map(|(uci, score)| (uci.to_string(), *score)).collect();
    (pair(), Game::new(spec, moves, GameResult::Unfinished, Ending::PlyLimit))
}

/// All pages of a report, one after the other.
fn pages(files: Result<Vec<ReportFile>, ReportError>) -> String {
    let pages = files.unwrap().into_iter().filter(|file| file.name.ends_with(".html"));
    pages.map(|page| page.contents).collect()
}

/// The pages' bodies without their data and scripts.
fn markup(pages: &str) -> String {
    pages.split("<body>").skip(1).map(|body| &body[..body.find("<script").unwrap()]).collect()
}

#[track_caller]
fn assert_holds(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "the page lacks {part:?}");
    }
}

#[track_caller]
fn assert_only_real_numbers(page: &str) {
    for part in ["NaN", "inf%", ">inf", "+inf", "-inf"] {
        assert!(!markup(page).contains(part), "the page holds {part:?}");
    }
}

#[test]
fn every_text_stays_text() {
    let text = "</script><marquee \"hostile='1'>";
    let about = About::new(text, text, Reading::Completed)
        .with_networks([text])
        .with_options(text)
        .with_commands([text])
        .with_notes([text])
        .with_limits(text)
        .with_credit(text)
        .with_source(text)
        .with_linked_report(Some(text))
        .with_download(text, text);
    let validation = Validation::new(BUDGET, []).with_verdict(text);
    let index = IndexReport::new(about.clone(), BUDGET, text).with_validation(validation);
    let pairs = PairsReport::new(about, 1, BUDGET, Bands::new([(text, 10)], text))
        .with_stages([Stage::new(0, BUDGET, text)]);
    for page in [pages(index.render()), pages(pairs.render())] {
        assert!(page.contains("&#60;/script&#62;&#60;marquee &#34;hostile"));
        assert!(!page.contains("<marquee") && !markup(&page).contains("\"hostile"));
        assert_eq!(page.matches("</script").count(), 2 * page.matches("<body>").count());
    }
}

#[test]
fn a_download_stays_a_relative_file() {
    let about = about().with_download("a", "javascript:x").with_download("b", "my #1.csv");
    let page = pages(IndexReport::new(about, BUDGET, "").render());
    assert_holds(&page, &[r#"href="./javascript%3Ax""#, r#"href="./my%20%231.csv""#]);
}

#[test]
fn empty_reports_say_so() {
    let (index, pairs) = (pages(index().render()), pages(pairs().render()));
    assert_holds(&index, &["No start has been searched yet."]);
    assert_holds(&pairs, &["No pair has come that far yet."]);
    for page in [index, pairs] {
        assert_only_real_numbers(&page);
        assert!(!markup(&page).contains("<figure"));
    }
}

#[test]
fn a_partial_index_is_labelled_and_counts_only_values() {
    let starts = [
        Start::new(Sp::new(0).unwrap()),
        Start::new(Sp::new(1).unwrap()).with_line(line(Score::Mate(9), "")),
        valued(2, 30).with_rank(2.0).with_mbi(0),
        valued(3, -7).with_rank(1.0).with_mbi(100),
    ];
    let page = pages(index().with_starts(starts).render());
    assert_holds(&page, &["MBI of 2", ">+11.5<", ">-7 to +30<", "<td>#9</td>"]);
    let rows = ["3/3", "2/2", "0/0", "1/1"].map(|start| markup(&page).find(start).unwrap());
    assert!(rows.is_sorted(), "ranked starts come first");
}

#[test]
fn a_whole_index_is_not_labelled_and_ignores_the_input_order() {
    let start = |sp: Sp| valued(sp.number(), 20).with_rank(480.5).with_mbi(50);
    let forward = pages(index().with_starts(Sp::all().map(start)).render());
    assert!(!forward.contains("MBI of"));
    assert!(forward == pages(index().with_starts(Sp::all().rev().map(start)).render()));
}

#[test]
fn starts_of_one_rounded_consensus_stand_in_the_order_of_the_unrounded_one() {
    let agreed = |order| Consensus::new(99, 90..=100, String::new()).with_order(order);
    let starts = [(1, 1.0, 12.5), (2, 2.5, 12.25), (3, 2.5, 12.75)]
        .map(|(sp, rank, order)| valued(sp, 10).with_rank(rank).with_consensus(agreed(order)));
    let page = markup(&pages(index().with_starts(starts).render()));
    assert!(["\"2/2", "\"1/1", "\"3/3"].map(|start| page.find(start).unwrap()).is_sorted());
    assert_eq!(page.matches(">=2<").count(), 2, "both have the first of their places");
}

#[test]
fn the_entry_page_names_every_other_file() {
    let about = about().with_download("All", "all.json").with_copy("all.json", b"[]");
    let files = IndexReport::new(about, BUDGET, "").render().unwrap();
    let names = Vec::from_iter(files.iter().map(|file| file.name.clone()));
    assert_eq!(mbi_report::files_of(&files[0].contents), names);
    assert_eq!(mbi_report::downloads_of(&files[0].contents).unwrap(), ["all.json"]);
}

#[test]
fn undefined_and_extreme_figures_draw_nothing_false() {
    let validated = [
        ValidatedStart::new(pair(), 5, 0, f64::NAN),
        ValidatedStart::new(pair(), 5, 1, 0.5).with_interval((f64::NAN, f64::INFINITY)),
    ];
    let report = index()
        .with_starts([valued(0, i32::MIN), valued(1, i32::MAX)])
        .with_convergence([Convergence::new(BUDGET).with_spearman(f64::NAN).with_index_change(0.0)])
        .with_validation(Validation::new(BUDGET, validated).with_spearman(None))
        .with_playouts([playout(&[]), playout(&[("e2e4", Some(Score::Mate(3))), ("e7e5", None)])]);
    let page = pages(report.render());
    assert_only_real_numbers(&page);
    assert_holds(&page, &["95% interval –", "playout=1", "playout=2"]);
    assert_eq!(page.matches("518/534: +5, scored").count(), 1);
}

#[test]
fn the_funnel_counts_deeper_stages_too() {
    let stages = [(1, 2_000), (2, 30)]
        .map(|(number, pairs)| Stage::new(number, BUDGET, "").with_coverage(pairs, 1, 2, 3));
    let report = pairs()
        .with_stages(stages)
        .with_explored([ExploredPair::new(pair(), 2, Some(4))])
        .with_rating([RatedPair::new(pair(), 2, line(Score::Cp(4), "e2e4"))], 30);
    assert_holds(
        &pages(report.render()),
        &["<span>2,030</span>", "<td>2,000</td><td>1</td><td>2</td><td>3</td>", "shows 1 of 30"],
    );
}

#[test]
fn all_pairs_stay_under_ten_megabytes_whatever_their_values() {
    let explored = Space::Full.pairs().map(|pair| ExploredPair::new(pair, 0, Some(i32::MIN)));
    let files = pairs().with_explored(explored).render().unwrap();
    assert!(files.iter().map(|file| file.contents.len()).sum::<usize>() < 10_000_000);
}

#[test]
fn tables_that_contradict_themselves_are_refused() {
    let explored = ExploredPair::new(pair(), 0, Some(4));
    let rated = RatedPair::new(pair(), 0, line(Score::Cp(5), ""));
    let illegal = Start::new(Sp::CLASSICAL).with_line(line(Score::Cp(0), "e2e4 e2e4"));
    let classical = Pair::from(Sp::CLASSICAL);
    for (result, expected) in [
        (
            index().with_starts([valued(518, 1), Start::new(Sp::CLASSICAL)]).render(),
            ReportError::Duplicate(classical),
        ),
        (
            index().with_starts([illegal]).render(),
            ReportError::IllegalMove { start: classical, ply: 2, uci: "e2e4".into() },
        ),
        (pairs().with_explored([explored; 2]).render(), ReportError::Duplicate(pair())),
        (
            pairs().with_explored([ExploredPair::new(pair(), 7, None)]).render(),
            ReportError::UnknownStage { pair: pair(), stage: 7 },
        ),
        (
            pairs().with_explored([explored]).with_rating([rated], 1).render(),
            ReportError::RatingDisagrees(pair()),
        ),
    ] {
        assert_eq!(result.err(), Some(expected));
    }
}
