//! Wrappers for flags that only one of the two programs offers, in a command that both have.

use std::{marker::PhantomData, ops::Deref};

use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::{Cli, Program};

/// Flags that only `mbi-eval` offers.
pub(crate) type StartsOnly<Flags, C> = OnlyIn<Flags, C, false>;

/// Flags that only `mbi-asym` offers.
pub(crate) type PairsOnly<Flags, C> = OnlyIn<Flags, C, true>;

/// Offers `Flags` only if `C` is the right program: `mbi-asym` if `FOR_PAIRS`, and otherwise
/// `mbi-eval`.
///
/// The other program refuses the flags, and its command sees their default values.
pub(crate) struct OnlyIn<Flags, C, const FOR_PAIRS: bool>(Flags, PhantomData<C>);

impl<Flags, C: Cli, const FOR_PAIRS: bool> OnlyIn<Flags, C, FOR_PAIRS> {
    const IS_OFFERED: bool = matches!(C::PROGRAM, Program::Asym) == FOR_PAIRS;
}

impl<Flags, C, const FOR_PAIRS: bool> Deref for OnlyIn<Flags, C, FOR_PAIRS> {
    type Target = Flags;

    fn deref(&self) -> &Flags {
        &self.0
    }
}

impl<Flags: Args + Default, C: Cli, const FOR_PAIRS: bool> Args for OnlyIn<Flags, C, FOR_PAIRS> {
    fn augment_args(command: Command) -> Command {
        if Self::IS_OFFERED { Flags::augment_args(command) } else { command }
    }

    fn augment_args_for_update(command: Command) -> Command {
        if Self::IS_OFFERED { Flags::augment_args_for_update(command) } else { command }
    }
}

impl<Flags: Args + Default, C: Cli, const FOR_PAIRS: bool> FromArgMatches
    for OnlyIn<Flags, C, FOR_PAIRS>
{
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags =
            if Self::IS_OFFERED { Flags::from_arg_matches(matches)? } else { Flags::default() };
        Ok(Self(flags, PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        if Self::IS_OFFERED { self.0.update_from_arg_matches(matches) } else { Ok(()) }
    }
}
