//! Files that may be tables of values or plain lists.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

use super::*;

fn summary(path: &Path, options: &ReadOptions) -> Result<String, ImportError> {
    Ok(match source_of_pairs(path, options)? {
        Contents::Values(table) => table.summary().to_owned(),
        Contents::List(list) => list.summary().to_owned(),
    })
}

#[test]
fn a_file_is_a_list_if_all_its_other_numbers_are_known_to_be_no_values() {
    let texts = [
        "SP\n518\n80\n",
        "Round,Board,SP\n1,1,518\n2,1,80\n",
        "Rank,SP,MBI\n1,518,88\n2,80,0\n",
        "SP,eval_cp\n518,\n80,\n",
        "SP,Score\n518,1-0\n80,½-½\n",
    ];
    assert_all_read(summary, &texts, &r#"Read 2 starts from "SP"."#.to_owned());
    let bare = read(summary, "518 534\n0 1\n", "").unwrap();
    assert_eq!(bare, "Read 2 pairs from column 1 and column 2.");
    assert_eq!(read(summary, "[FEN \"<80>\"]\n*\n", "").unwrap(), "Read 1 start from 1 game.");
}

#[test]
fn a_column_named_after_an_engine_holds_values() {
    let text = "white_sp,black_sp,nodes,Stockfish\n5,232,256000000,-5\n9,12,128000000,-35\n";
    let Contents::Values(table) = read(source_of_pairs, text, "").unwrap() else {
        panic!("a list")
    };
    assert_eq!(table.centipawns().unwrap(), [(pair(5, 232), -5), (pair(9, 12), -35)]);
}

#[test]
fn numbers_of_no_known_meaning_are_neither_used_nor_ignored() {
    let text = "SP,Bewertung\n518,0.26\n80,0.43\n";
    assert_remedies(
        source_of_positions,
        &[
            (text, "--column=Bewertung --key=SP"),
            ("SP,eval_at_1M_nodes\n518,26\n", "--column=eval_at_1M_nodes --key=SP"),
            ("518,0.26\n80,0.83\n", "--column=2 --key=1"),
            ("518,26\n80,83\n", "--column=2 pairs"),
        ],
    );
    assert!(read(summary, text, "--column=Bewertung").unwrap().contains("values in pawns"));
    let Contents::List(list) = read(source_of_positions, text, "--key=SP").unwrap() else {
        panic!("a table of values")
    };
    assert!(matches!(&list.notes[..], [note] if note.contains(r#"numbers in "Bewertung""#)));
}

#[test]
fn the_digest_is_of_the_file_as_it_is_stored() {
    for text in ["sp,eval\r\n518,26\r\n", "518\r\n"] {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        for bytes in [text.as_bytes(), &encoder.finish().unwrap()] {
            let actual = match read_bytes(source_of_positions, bytes, "").unwrap() {
                Contents::Values(table) => table.sha256(),
                Contents::List(list) => list.sha256(),
            };
            assert_eq!(actual[..], Sha256::digest(bytes)[..]);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_list_may_come_through_a_pipe() {
    use std::os::fd::AsRawFd;

    let (pipe, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"Round,SP\n1,518\n").unwrap();
    drop(writer);
    let path = format!("/dev/fd/{}", pipe.as_raw_fd());
    let actual = summary(Path::new(&path), &ReadOptions::default()).unwrap();
    assert_eq!(actual, r#"Read 1 start from "SP"."#);
}
