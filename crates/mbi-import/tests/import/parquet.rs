//! Parquet files.

use polars::prelude::{Categories, DataFrame, DataType, ParquetWriter, df};

use super::*;

fn read_frame(mut frame: DataFrame) -> Result<ValueTable, ImportError> {
    let mut bytes = Vec::new();
    ParquetWriter::new(&mut bytes).finish(&mut frame).unwrap();
    read_bytes(read_values, &bytes, "")
}

#[test]
fn reads_typed_columns() {
    let frame = df!(
        "sp" => [518_u32, 5, 0],
        "cut_short" => [true, false, true],
        "eval" => [Some(1.234_f32), None, Some(-2.0)],
        "nodes" => [400_000_000_u64; 3],
        "engine" => ["SF 17.1"; 3],
    );
    let table = read_frame(frame.unwrap()).unwrap();
    assert_eq!(table.values(), [(pair(518, 518), 1.234), (pair(0, 0), -2.0)]);
    assert_eq!(table.skipped(), 1);
    assert_eq!((table.nodes(), table.engine()), (Some(400_000_000), Some("SF 17.1")));
}

#[test]
fn gives_the_row_at_fault() {
    let frame = df!("sp" => [518_i64, 1_000], "eval_cp" => [26_i32, -7]).unwrap();
    assert!(read_frame(frame).unwrap_err().to_string().contains("row 2: there is no SP 1000"));
}

#[test]
fn reads_narrow_numbers_and_dictionaries() {
    let mut frame =
        df!("sp" => [518_i16, 0], "setup" => ["RNBQKBNR", "BBQNNRKR"], "cp" => [-26_i8, 31])
            .unwrap();
    let dictionary = DataType::from_categories(Categories::global());
    frame.try_apply("setup", |column| column.cast(&dictionary)).unwrap();
    for key in ["sp", "setup"] {
        let table = read_frame(frame.select([key, "cp"]).unwrap()).unwrap();
        assert_eq!(table.values(), [(pair(518, 518), -26.0), (pair(0, 0), 31.0)]);
    }
}

#[test]
fn reads_decimals() {
    let table =
        read_bytes(read_centipawns, include_bytes!("../files/decimal.parquet"), "").unwrap();
    assert_eq!(table.len(), 960);
    assert_eq!(table[..3], [(pair(0, 0), 60), (pair(1, 1), 79), (pair(2, 2), 48)]);
}

#[test]
fn reads_row_groups_of_any_size() {
    let pairs: Vec<Pair> = Space::Full.pairs().take(10_000).collect();
    let fens: Vec<String> = pairs.iter().map(|pair| pair.fen()).collect();
    let mut frame = df!("fen" => fens, "cp" => (0..10_000).collect::<Vec<i32>>()).unwrap();
    let expected: Vec<(Pair, i32)> = pairs.into_iter().zip(0..).collect();
    for rows in [700, 5_000] {
        let mut bytes = Vec::new();
        ParquetWriter::new(&mut bytes).with_row_group_size(Some(rows)).finish(&mut frame).unwrap();
        assert_eq!(read_bytes(read_centipawns, &bytes, "").unwrap(), expected);
    }
}
