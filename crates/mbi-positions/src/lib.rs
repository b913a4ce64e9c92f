//! Chess960 starting positions: Scharnagl's numbers, back ranks, mirrors, pairs and FEN.
//!
//! A *start* ([`Sp`]) gives both sides the same back rank. A [`Pair`] gives White and Black a back
//! rank each, as in Double Fischer Random.
//!
//! ```
//! use mbi_positions::{Castling, Pair, Sp};
//!
//! let classical: Sp = "rnbqkbnr".parse()?;
//! assert_eq!(classical.number(), 518);
//! assert_eq!(classical.mirror().setup(), "RNBKQBNR");
//!
//! let pair: Pair = "0/959".parse()?;
//! assert_eq!(
//!     pair.fen(),
//!     "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca - 0 1"
//! );
//! # Ok::<(), mbi_positions::PositionError>(())
//! ```

#![warn(clippy::missing_errors_doc)]

mod back_rank;
mod count;
mod error;
mod facts;
mod fen;
mod list;
mod pair;
mod parse;
mod sides;
mod sp;
mod space;
mod square;
mod typed;

pub use count::Count;
pub use error::PositionError;
pub use facts::{Castle, CastlingMethod, CastlingSide, Facts};
pub use fen::Castling;
pub use list::{format_sp_list, parse_sp_list};
pub use pair::Pair;
pub use sides::Sides;
pub use sp::Sp;
pub use space::Space;
pub use square::{Colour, Square};
