//! Formats results as text for a terminal: numbers, statistics, boards, tables and paragraphs.

mod board;
mod layout;
mod numbers;
mod sources;
mod start;
mod statistics;
mod table;

pub(crate) use statistics::{format_correlation, format_slope, format_verdict, format_white_score};
pub use {
    board::board_beside,
    layout::{fields, paragraph, write_labelled},
    numbers::{
        centipawns, count_of, or_blank, or_dash, per_mille_as_percent, value_at, with_commas,
    },
    sources::summarise_origins,
    start::{start_name, undefended_pawns, write_castlings},
    table::{Align, TextTable},
};
