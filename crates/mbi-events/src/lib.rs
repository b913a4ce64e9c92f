//! Draws of Chess960 starts that anyone can check, and the record of an event.
//!
//! A *draw* here is a drawing of lots, and never a drawn game. It picks starts from a list of
//! candidates by a *seed*, which is a text that nobody could know in advance. An *event*, such as a
//! tournament, fixes its candidates first, and then draws each round with a seed of its own. This
//! crate does not know where the candidates' values come from, and it opens no file.
//!
//! ```
//! use mbi_events::{Candidate, DrawRequest, EventRecord};
//! use mbi_positions::Sp;
//!
//! let candidates: Vec<Candidate> =
//!     Sp::all().map(|sp| Candidate::new(sp.to_string(), sp.into())).collect();
//! let mut event = EventRecord::new("Club open", 5, &candidates)?;
//! let round = event.draw(&DrawRequest::new("Lottery of 2 May: 4 8 15"))?;
//! println!("Round {} is played from {}.", round.round, round.setup);
//! assert!(event.faults().is_empty());
//! # Ok::<(), mbi_events::EventError>(())
//! ```

mod error;
mod json;
mod lots;
mod record;
mod round;
mod seed;

pub use error::{EventError, TextField};
pub use json::is_event;
pub use lots::{draw, list_hash};
pub use record::{DrawRequest, EventRecord, Extension, VoidDraw};
pub use round::{Candidate, Round};
pub use seed::check_seed_is_plain;
