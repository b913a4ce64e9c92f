//! `show`, which describes one start or pair at a glance.

use crate::support::{Scratch, assert_has, expect_exit};

/// Checks that `text` fits 80 columns by 24 lines, with a line to spare for the prompt.
#[track_caller]
fn assert_fits_a_terminal(text: &str) {
    assert!(text.lines().count() < 24, "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn a_start_fits_80_by_24_from_every_source() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval combine quick-5k.csv quick-6k.csv -o joined.csv");
    let starts = scratch.json("mbi-eval ranking");
    let longest_row =
        starts.as_array().unwrap().iter().max_by_key(|row| row["good_moves"].as_u64()).unwrap();
    let sp_with_most_moves = longest_row["sp"].to_string();
    scratch.ok(&format!("mbi-eval run --nodes 5k --sp 0,80,518,{sp_with_most_moves}"));
    for source in ["", "--dir mbi-run", "--table quick-24k.csv --consensus joined.csv"] {
        for sp in ["0", "80", "518", &sp_with_most_moves] {
            assert_fits_a_terminal(&scratch.ok(&format!("mbi-eval show {sp} {source}")));
        }
    }
}

#[test]
fn a_pair_fits_80_by_24_from_every_source() {
    let scratch = Scratch::new();
    scratch.write("pairs.csv", "pair,eval_cp,nodes\n123/777,-105,128M\n1/3,-40,128M\n");
    for source in ["", "--table pairs.csv"] {
        for pair in ["123/777", "518/518", "605/276", "959/0"] {
            assert_fits_a_terminal(&scratch.ok(&format!("mbi-asym show {pair} {source}")));
        }
    }
}

#[test]
fn the_details_add_to_the_text_and_change_no_field() {
    let scratch = Scratch::new();
    for command in ["mbi-eval show 80", "mbi-asym show 605/276"] {
        let short = scratch.ok(command);
        let long = scratch.ok(&format!("{command} --details"));
        assert_eq!(short.lines().next(), long.lines().next());

        for label in ["Variation", "Mirror", "Hash=256"] {
            assert!(!short.contains(label), "{short}");
            assert_has(&long, label);
        }

        assert_eq!(scratch.json(command), scratch.json(&format!("{command} --details")));
    }
}

#[test]
fn the_closing_caveat_is_short_and_fits_the_source() {
    let scratch = Scratch::with_fake_engine();
    scratch.ok("mbi-eval run --nodes 1M --sp 0-1");
    for (flags, expected) in [
        ("--dir mbi-run", "400M nodes will change values"),
        ("--builtin --at 1M", "changes an MBI by about 15 points"),
        ("--builtin", "changes an MBI by about 12 points"),
    ] {
        let shown = scratch.ok(&format!("mbi-eval show 0 {flags}"));
        let caveat = shown.rsplit("\n\n").next().unwrap();
        assert!(caveat.lines().count() <= 2, "{caveat}");
        assert_has(caveat, expected);
    }
}

#[test]
fn a_one_off_search_of_a_pair_has_a_budget_and_no_stage() {
    let text = Scratch::with_fake_engine().ok("mbi-asym show 123/777 --nodes 300k --details");
    assert_has(&text, "cp for White, at 300k nodes");
    assert!(!["S0", "verified", "full depth"].iter().any(|word| text.contains(word)), "{text}");
}

#[test]
fn a_position_is_read_as_people_type_it() {
    let scratch = Scratch::new();
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let address = format!("https://lichess.org/analysis/chess960/{}", fen.replace(' ', "_"));
    for typed in
        ["R N B Q K B N R", "♖♘♗♕♔♗♘♖", "SP-518", fen, &format!("[FEN~\"{fen}\"]"), &address]
    {
        assert_eq!(scratch.json(&format!("mbi-eval show {typed}"))["sp"], 518, "{typed}");
    }

    assert_eq!(scratch.json("mbi-eval draw --exclude SP-518,♗♗♕♘♘♖♔♖")["candidates"], 958);
}

#[test]
fn a_lichess_address_is_read_and_piece_letters_of_other_languages_get_a_hint() {
    let scratch = Scratch::with_fake_engine();
    assert_eq!(scratch.json("mbi-eval show lichess.org/analysis/chess960?position=80")["sp"], 80);
    scratch.refuses("mbi-eval show TSLDKLST", "English letters");
}

#[test]
fn the_board_has_colours_only_where_they_are_wanted() {
    let scratch = Scratch::new();
    let show_with = |variables: &[&str]| {
        let mut command = scratch.command("mbi-eval show 518");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.envs(variables.iter().map(|name| (name, "1")));
        expect_exit(0, "show", &command.output().unwrap()).stdout
    };
    let plain = show_with(&[]);
    assert!(!plain.contains('\x1b'));
    assert_eq!(show_with(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);

    let coloured = show_with(&["CLICOLOR_FORCE"]);
    let first_rank = coloured.lines().find(|line| line.starts_with("  1  ")).unwrap();
    // A square's background is the escape code `ESC[48;5;Nm`, where N is a colour of the palette.
    let backgrounds: Vec<u8> = first_rank
        .split("[48;5;")
        .skip(1)
        .map(|rest| rest.split('m').next().unwrap().parse().unwrap())
        .collect();
    assert_eq!(backgrounds.len(), 8);
    assert!(backgrounds[0] < backgrounds[7], "a1 is dark, and h1 is light");
}
